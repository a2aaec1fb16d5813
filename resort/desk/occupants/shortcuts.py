"""What spares a clerk the typing: a scanned document, last time's party, and the price by their ages."""

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from reservations.occupants.mrz import LinesMissing, Scan, read_mrz
from reservations.occupants.person import Detail, Person
from reservations.occupants.scanned_person import as_typed_before, place_in_party
from resort.desk.occupants.forms import people_forms
from resort.desk.occupants.reminder import occupants_address
from resort.desk.occupants.views import party_of
from resort.workflows.occupants.ages import apply_ages
from resort.workflows.occupants.returning_party import take_last_party
from resort_core.business_date import calendar_date
from resort_core.dates import short
from resort_core.forms.fields import shown_amount
from resort_core.money import format_money
from resort_core.refusals import Refusal, Stale
from resort_core.staff.roles import Right
from resort_core.text import plural
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import id_in, ids_in, return_address
from resort_core.web.stale_forms import tell_stale


@needs(Right.SEE_DOCUMENTS)
@require_POST
def scan_document(request: StaffRequest, pk: int) -> JsonResponse:
    """Gets the form as it stands, and answers which row takes which values. It stores nothing."""
    stay = party_of(request, pk).stay
    try:
        scan = read_mrz(request.POST.get("mrz", ""), calendar_date(request.hotel))
    except Refusal as refusal:
        return JsonResponse(
            {"told": str(refusal), "tone": "" if isinstance(refusal, LinesMissing) else "error"}
        )
    formset = people_forms(request.POST, hotel=request.hotel, stay=stay)
    formset.full_clean()
    people = [form.person([]) for form in formset]
    place = place_in_party(scan.person, people)
    typed = people[place] if place < len(people) else Person()
    person = as_typed_before(scan.person, typed)
    # Where and when another document was issued says nothing about this one.
    is_replaced = typed.document.number not in ("", person.document.number)
    fields = formset.empty_form.fields
    values = {
        detail: fields[detail].prepare_value(person.value(detail)) or ""
        for detail in Detail
        if detail in fields and (person.value(detail) or (is_replaced and detail.is_of_document))
    }
    told = _what_was_read(scan._replace(person=person), request)
    return JsonResponse({"place": place, "values": values, **told})


def _what_was_read(scan: Scan, request: StaffRequest) -> dict[str, str]:
    told = f"{scan.person.name or 'The document'} is filled in."
    if scan.expires_on and scan.expires_on < request.hotel.business_date:
        return {"told": f"{told} The document expired on {short(scan.expires_on)}.", "tone": "warning"}
    return {"told": f"{told} Scan the next one, or save.", "tone": "success"}


@needs(Right.SEE_DOCUMENTS)
@require_POST
def returning_party(request: StaffRequest, pk: int) -> HttpResponse:
    stay = party_of(request, pk).stay
    try:
        people = take_last_party(stay=stay, ids=ids_in(request.POST.getlist("who")), user=request.user)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(
            request, f"{plural(len(people), 'occupant is', 'occupants are')} saved as last time."
        )
    return _to_the_page(request, pk)


@needs(Right.CHANGE_RESERVATIONS)
@require_POST
def price_by_age(request: StaffRequest, pk: int) -> HttpResponse:
    try:
        change = apply_ages(
            stay=party_of(request, pk).stay,
            user=request.user,
            seen=id_in(request, "seen"),
            expected_total=shown_amount(request.POST.get("expected_total")),
        )
    except Stale as stale:
        tell_stale(request, stale)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        total = format_money(change.after, request.hotel.currency)
        messages.success(request, f"The stay is changed to this party, and costs {total}.")
    return _to_the_page(request, pk)


def _to_the_page(request: StaffRequest, pk: int) -> HttpResponse:
    return redirect(occupants_address(pk, return_address(request, "")))
