"""One stay's forms at the desk, and handing one over to a tablet."""

from typing import Any

import segno
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from compliance.models.registration_forms import OwnForm, RegistrationForm, RegistrationSettings
from compliance.registration_forms import archive, signing
from compliance.registration_forms.sheet import sheet_fields
from compliance.registration_forms.signers import FormDue, form_due, forms_due
from compliance.registration_forms.tablet_link import WORKS_FOR, tablet_token
from online.guest_links import language_for
from reservations.models import Stay
from reservations.stay_lists import listed_stays
from resort_core.duties import Duty
from resort_core.idempotency import tell_outcome
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import id_in, return_address


@needs(Right.SEE_DOCUMENTS, Duty.REGISTRATION_FORM)
def stay_page(request: StaffRequest, pk: int) -> HttpResponse:
    stay = get_object_or_404(listed_stays(), pk=pk)
    if request.method == "POST":
        try:
            if printed := _act(request, stay):
                return redirect(printed)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect(return_address(request, request.path))
    needed = [] if stay.status in Stay.RELEASED else forms_due(request.hotel, [stay])
    signed = archive.all_forms().filter(stay=stay).exclude(signed_at=None)
    context = {
        "stay": stay,
        "cards": [_card(due) for due in needed],
        "signed": [(form, archive.sheet_on(form), signing.can_be_unmarked(form)) for form in signed],
        "on_their_own": OwnForm.objects.filter(occupant__stay=stay).values_list("occupant", flat=True),
        "settings": RegistrationSettings.current(request.hotel),
    }
    return render(request, "compliance/registration_forms/stay.html", context)


def _card(due: FormDue) -> dict[str, Any]:
    sheet = signing.sheet_for(due)
    signed = due.last_signed and archive.sheet_on(due.last_signed)
    return {
        "due": due,
        "entries": sheet_fields(sheet),
        "differs": signed and signed.is_contradicted_by(sheet),
    }


def _act(request: StaffRequest, stay: Stay) -> RegistrationForm | None:
    """Each button has the action as its name, and what it acts on as its value. Returns a form to print."""
    sent = request.POST
    if "print" in sent:
        return signing.print_form(stay=stay, key=id_in(request, "print"), user=request.user)
    if "paper" in sent:
        form = signing.mark_signed_on_paper(stay=stay, key=id_in(request, "paper"), user=request.user)
        tell_outcome(
            request, f"{form} is marked as signed. File the paper: it is the original." if form else None
        )
    elif "unmark" in sent:
        form = get_object_or_404(RegistrationForm, stay=stay, number=id_in(request, "unmark"))
        signing.mark_unsigned(form=form, user=request.user)
        messages.success(request, f"{form} waits for its signature again.")
    elif "apart" in sent or "together" in sent:
        occupant = get_object_or_404(stay.occupants, pk=id_in(request, "apart") or id_in(request, "together"))
        signing.set_own_form(occupant=occupant, has_own="apart" in sent)
    return None


@needs(Right.SEE_DOCUMENTS, Duty.REGISTRATION_FORM)
def tablet_page(request: StaffRequest, pk: int, key: int) -> HttpResponse:
    due = form_due(request.hotel, get_object_or_404(listed_stays(), pk=pk), key)
    if not due:
        raise Http404
    if request.htmx:
        # The page asks every few seconds whether the guest has signed.
        is_signed = due.last_number != id_in(request, "before")
        return HttpResponseClientRedirect(due.get_absolute_url()) if is_signed else HttpResponse(status=204)
    try:
        signing.refuse_tablet(due)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(due)
    path = reverse(
        "site_signature", args=[language_for(due.stay.reservation), tablet_token(due, request.user)]
    )
    context = {
        "due": due,
        "path": path,
        "picture": segno.make(request.build_absolute_uri(path)).svg_data_uri(scale=5, light="white"),
        "before": due.last_number,
        "minutes": WORKS_FOR.seconds // 60,
    }
    return render(request, "compliance/registration_forms/tablet.html", context)
