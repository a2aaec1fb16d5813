"""Setting up the mailbox and the portals, and the address to which portals push."""

import base64
import binascii
from contextlib import suppress
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from inquiries.intake import ota
from inquiries.intake.mailbox import mailbox_state
from inquiries.intake.portals import answer_push, new_push_password, pushing_portal
from inquiries.models import Portal
from resort.core import audit
from resort.core.access import StaffRequest, needs, public
from resort.core.errors import Refusal
from resort.core.roles import Right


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
        address = urlsplit(self.cleaned_data.get("url", ""))
        if (
            address.netloc
            and address.scheme != "https"
            and (address.scheme, address.hostname) != ("http", "127.0.0.1")
        ):
            self.add_error("url", "It must begin with https://, or the password would travel in the open.")
        # A stored password must not be sent to another address than it was given for.
        if address.netloc and "url" in self.changed_data and not self.cleaned_data.get("password"):
            self.add_error("password", "Enter the password for this address.")


@needs(Right.MANAGE_PROPERTY)
def source_list(request: StaffRequest) -> HttpResponse:
    return render(
        request,
        "inquiries/sources.html",
        {"mailbox": mailbox_state(), "portals": Portal.objects.order_by("name")},
    )


@needs(Right.MANAGE_PROPERTY)
def portal_page(request: StaffRequest, pk: int | None = None) -> HttpResponse:
    portal, password = get_object_or_404(Portal, pk=pk) if pk else Portal(), ""
    form = PortalForm(request.POST or None, instance=portal)
    if form.is_valid():
        if portal.url:
            portal.secret = form.cleaned_data["password"] or portal.secret
        elif not pk or "url" in form.changed_data or "new_password" in request.POST:
            password = new_push_password(portal)
        portal.version, portal.error, portal.contacted_at = "", "", None
        portal.save()
        audit.record(portal, "Saved", user=request.user)
        if not password:
            messages.success(request, f"{portal} is saved.")
            return redirect("sources")
    address = request.build_absolute_uri(settings.RESORT_URL + reverse("alpinebits"))
    return render(
        request,
        "inquiries/portal.html",
        {"portal": portal, "form": form, "password": password, "address": address},
    )


@public
@csrf_exempt
@require_POST
def push(request: HttpRequest) -> HttpResponse:
    portal = None
    with suppress(ValueError, binascii.Error):
        kind, _, encoded = request.headers.get("Authorization", "").partition(" ")
        username, _, password = base64.b64decode(encoded).decode().partition(":")
        portal = (
            pushing_portal(username, password) if kind.lower() == "basic" and username.isprintable() else None
        )
    if portal is None:
        return _error(
            "invalid or missing username/password", 401, {"WWW-Authenticate": 'Basic realm="AlpineBits"'}
        )
    action, file = request.POST.get("action", ""), next(iter(request.FILES.getlist("request")), None)
    if action != ota.PING and request.headers.get("X-AlpineBits-ClientProtocolVersion") not in ota.VERSIONS:
        return _error(f"no valid client protocol version provided; use one of {', '.join(ota.VERSIONS)}", 400)
    try:
        answer = answer_push(
            portal, action, file.read() if file else request.POST.get("request", "").encode()
        )
    except Refusal as refusal:
        return _error(str(refusal), 400)
    return HttpResponse(answer, content_type="application/xml; charset=utf-8")


def _error(text: str, status: int, headers: dict[str, str] | None = None) -> HttpResponse:
    return HttpResponse(
        f"ERROR:{text}", status=status, content_type="text/plain; charset=utf-8", headers=headers
    )
