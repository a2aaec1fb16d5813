"""The page on which a guest checks their registration form, and signs it on the hotel's tablet."""

from contextlib import suppress
from hashlib import sha256

import msgspec
from django.contrib.auth import logout
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from compliance.registration_forms import signature
from compliance.registration_forms.sheet import TITLES, declaration, sheet_fields
from compliance.registration_forms.signing import refuse_tablet, sheet_for, sign_on_tablet
from compliance.registration_forms.tablet_link import Handover, handover_with
from resort.site.pages import GuestRequest, guest_page, render_page
from resort_core.refusals import Refusal


# All of a day's arrivals sign from the one address.
@guest_page(needs_open=False, counts_forms=False)
def signature_page(request: GuestRequest, token: str) -> HttpResponse:
    if request.user.is_authenticated:
        return _sign_staff_out(request)
    handover = handover_with(token, request.hotel)
    if handover and handover.is_done:
        return _closed(request, _("Thank you. Your form is signed."), 200)
    if not handover or not _can_be_signed(handover):
        return _closed(request, _("This form is no longer open."), 404)
    due = handover.due
    sheet = sheet_for(due)
    seal = sha256(msgspec.json.encode(sheet)).hexdigest()
    problem = ""
    if request.method == "POST" and request.POST.get("seen") != seal:
        problem = _("The details have just been changed. Please check them, and sign again.")
    elif request.method == "POST":
        try:
            strokes = signature.read_signature(request.POST.get("signature", ""))
        except Refusal as refusal:
            problem = str(refusal)
        else:
            # A refusal now means that the desk or a second tap was quicker. The next page shows that.
            with suppress(Refusal):
                sign_on_tablet(offered=due, shown=sheet, signature=strokes, user=handover.user)
            return redirect(request.path)
    context = {
        "official_title": TITLES[sheet.country],
        "entries": sheet_fields(sheet),
        "declaration": declaration(),
        "seal": seal,
        "problem": problem,
        "width": signature.WIDTH,
        "height": signature.HEIGHT,
    }
    return render_page(request, "signature", context)


def _sign_staff_out(request: GuestRequest) -> HttpResponse:
    """A guest never holds a device on which somebody is signed in."""
    if request.method == "POST":
        logout(request)
        return redirect(request.path)
    return render_page(request, "signature", {"is_signed_in": True})


def _can_be_signed(handover: Handover) -> bool:
    try:
        refuse_tablet(handover.due)
    except Refusal:
        return False
    return True


def _closed(request: GuestRequest, title: str, status: int) -> HttpResponse:
    return render_page(request, "signature", {"closed": title}, status)
