"""Setting up the mailbox and the portals."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from inquiries.intake.mailbox_poll import mailbox_state
from inquiries.intake.portal_passwords import save_portal, why_not_poll
from inquiries.models import Portal
from resort_core.forms.fields import show_refusal
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs


class PortalForm(forms.ModelForm[Portal]):
    url = forms.URLField(
        label="Address to poll",
        max_length=500,
        required=False,
        assume_scheme="https",
        help_text="Empty if the portal sends its requests here.",
    )
    password = forms.CharField(
        max_length=200,
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="For polling; empty keeps the old one. For a portal that sends, Resort makes one.",
    )

    class Meta:
        model = Portal
        fields = ["name", "hotel_code", "url", "username", "password", "is_active"]

    def clean(self) -> None:
        super().clean()
        url = self.cleaned_data.get("url", "")
        password = self.cleaned_data.get("password", "")
        for refusal in why_not_poll(url, stored_url=self.initial["url"], password=password):
            show_refusal(self, refusal)


@needs(Right.MANAGE_PROPERTY)
def source_list(request: StaffRequest) -> HttpResponse:
    return render(
        request,
        "inquiries/sources.html",
        {"mailbox": mailbox_state(), "portals": Portal.objects.order_by("name")},
    )


@needs(Right.MANAGE_PROPERTY)
def portal_page(request: StaffRequest, pk: int | None = None) -> HttpResponse:
    portal = get_object_or_404(Portal, pk=pk) if pk else Portal()
    password = ""
    form = PortalForm(request.POST or None, instance=portal)
    if form.is_valid():
        password = save_portal(
            portal,
            password=form.cleaned_data["password"],
            renews_push_password="new_password" in request.POST,
            user=request.user,
        )
        if not password:
            messages.success(request, f"{portal} is saved.")
            return redirect("sources")
    address = request.build_absolute_uri(settings.RESORT_URL + reverse("alpinebits"))
    return render(
        request,
        "inquiries/portal.html",
        {"portal": portal, "form": form, "password": password, "address": address},
    )
