"""The page on which a clerk enters the people in a room."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from reservations import stay_lists
from reservations.occupants.party import Party, with_occupants
from reservations.occupants.prefill import last_party
from reservations.sales.check_in_out import why_not_check_in
from resort.desk.occupants.field_rules import field_rules
from resort.desk.occupants.forms import PeopleFormSet, people_forms
from resort.desk.occupants.person_rows import people_to_show, rows_of
from resort.workflows.occupants.ages import preview_ages
from resort.workflows.occupants.save import save_occupants
from resort_core.consequence_warnings import Question
from resort_core.countries import country_names
from resort_core.forms.fields import show_refusal
from resort_core.refusals import Refusal, Stale
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import id_in, return_address
from resort_core.web.stale_forms import reload_stale_form


def party_of(request: StaffRequest, pk: int) -> Party:
    stays = with_occupants(stay_lists.listed_stays()).filter(is_online_hold=False)
    return Party(get_object_or_404(stays, pk=pk), request.hotel)


@needs(Right.SEE_DOCUMENTS)
def occupants_page(request: StaffRequest, pk: int) -> HttpResponse:
    party = party_of(request, pk)
    stay = party.stay
    back = return_address(request, reverse("reservation", args=[stay.reservation_id]))
    if request.method != "POST":
        formset = people_forms(None, hotel=request.hotel, stay=stay, people=people_to_show(party))
        return _page(request, party, formset, back=back, **_price_by_age(request, party))
    formset = people_forms(request.POST, hotel=request.hotel, stay=stay)
    if not formset.is_valid():
        return _page(request, party, formset, back=back)
    entered = formset.entered(party.people, leader=id_in(request, "leader"))
    try:
        save_occupants(
            stay=stay,
            people=list(entered.values()),
            user=request.user,
            seen=id_in(request, "occupants_seen"),
            accepted=request.POST.get("accepted", ""),
        )
    except Stale as stale:
        return reload_stale_form(request, stale)
    except Question as question:
        return _page(request, party, formset, back=back, question=question)
    except Refusal as refusal:
        if refusal.part is None:
            return _page(request, party, formset, back=back, refusal=refusal)
        show_refusal(list(entered)[refusal.part], refusal)
        return _page(request, party, formset, back=back)
    return _onwards(request, party, back)


def _onwards(request: StaffRequest, before: Party, back: str) -> HttpResponse:
    """The page stays while it has something to say."""
    party = party_of(request, before.stay.pk)
    if party.people != before.people:
        messages.success(request, "The occupants are saved.")
    elif "check_in" not in request.POST:
        messages.info(request, "Nothing was different.")
    if "check_in" in request.POST:
        # The browser sends the form on, and so any question about the room is asked as usual.
        address = reverse("stay_action", args=[party.stay.pk, "check-in"])
        return HttpResponseRedirect(address, preserve_request=True)
    return redirect(request.get_full_path() if party.is_incomplete or party.other_ages else back)


def _price_by_age(request: StaffRequest, party: Party) -> dict[str, Any]:
    if not party.other_ages:
        return {}
    try:
        return {"change": preview_ages(party.stay, request.user)}
    except Refusal as refusal:
        return {"obstacle": refusal}


def _page(request: StaffRequest, party: Party, formset: PeopleFormSet, **context: Any) -> HttpResponse:
    hotel = request.hotel
    stay = party.stay
    context |= {
        "stay": stay,
        "party": party,
        "formset": formset,
        "rows": rows_of(party, formset),
        "leader": id_in(request, "leader"),
        "seen": id_in(request, "occupants_seen") if request.POST else stay.reservation.version,
        "rules": field_rules(hotel),
        "countries": country_names().values(),
        "can_check_in": why_not_check_in(stay, hotel.business_date) is None,
        "last_party": None if party.members or request.POST else last_party(stay),
    }
    return render(request, "desk/occupants/occupants.html", context)
