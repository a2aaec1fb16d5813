"""A manager's pages for the property's settings and its staff."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from resort_core import audit
from resort_core.forms.account import NewStaffForm, StaffForm
from resort_core.forms.fields import show_refusal
from resort_core.forms.property import DutiesForm, PropertyForm
from resort_core.models import Property, User
from resort_core.property_edits import save_property_settings
from resort_core.refusals import Refusal, Stale
from resort_core.staff.accounts import add_staff, change_staff
from resort_core.staff.roles import Right, Role
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.stale_forms import reload_stale_form, seen_in


@needs(Right.MANAGE_PROPERTY)
def property_settings(request: StaffRequest) -> HttpResponse:
    form = PropertyForm(request.POST or None, instance=Property.current())
    if form.is_valid():
        try:
            save_property_settings(
                form.instance, changed=form.changed_data, user=request.user, seen=seen_in(request)
            )
        except Stale as stale:
            return reload_stale_form(request, stale)
        messages.success(request, "The settings are saved.")
        return redirect("property")
    return render(
        request,
        "form_page.html",
        {"title": "Property", "form": form, "version": audit.version(request.hotel)},
    )


@needs(Right.MANAGE_PROPERTY)
def legal_duties(request: StaffRequest) -> HttpResponse:
    hotel = Property.current()
    if not hotel.country_has_duties:
        raise Http404
    form = DutiesForm(request.POST or None, hotel=hotel)
    if form.is_valid():
        hotel.duties_off = form.switched_off()
        try:
            save_property_settings(hotel, changed=["duties_off"], user=request.user, seen=seen_in(request))
        except Stale as stale:
            return reload_stale_form(request, stale)
        messages.success(request, "The legal duties are saved.")
        return redirect("legal_duties")
    return render(request, "core/legal_duties.html", {"form": form, "version": audit.version(hotel)})


@needs(Right.MANAGE_PROPERTY)
def staff_list(request: StaffRequest) -> HttpResponse:
    context = {
        "staff": User.objects.order_by("-is_active", "name"),
        "roles": list(Role),
        "rights": list(Right),
    }
    return render(request, "core/staff.html", context)


@needs(Right.MANAGE_PROPERTY)
def staff_new(request: StaffRequest) -> HttpResponse:
    form = NewStaffForm(request.POST or None)
    if form.is_valid():
        user = add_staff(**form.cleaned_data, by=request.user)
        messages.success(request, f"{user} can now sign in as {user.username}.")
        return redirect("staff")
    return render(request, "form_page.html", {"title": "Add a member of staff", "form": form})


@needs(Right.MANAGE_PROPERTY)
def staff_edit(request: StaffRequest, pk: int) -> HttpResponse:
    user = get_object_or_404(User, pk=pk)
    form = StaffForm(request.POST or None, instance=user)
    if form.is_valid():
        try:
            change_staff(user, **form.cleaned_data, by=request.user, seen=seen_in(request))
        except Stale as stale:
            return reload_stale_form(request, stale)
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(request, f"{user} is saved.")
            return redirect("staff")
    return render(
        request, "form_page.html", {"title": user.username, "form": form, "version": audit.version(user)}
    )
