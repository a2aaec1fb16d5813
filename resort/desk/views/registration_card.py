"""What a guest signs on arrival: the law's form where one is needed, and else the hotel's own card."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from compliance.registration_forms.signers import forms_due
from reservations.models import Stay
from reservations.occupants.person import Person, people_of
from reservations.occupants.rows import is_person_of
from resort.desk.views.reservation import stay_entries
from resort_core.duties import Duty
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs


@needs(Right.SEE_RESERVATIONS)
def registration_card(request: StaffRequest, pk: int) -> HttpResponse:
    hotel = request.hotel
    entries = stay_entries(Stay.objects.filter(pk=pk), hotel)
    if not entries:
        raise Http404
    stay = entries[0].stay
    registers = request.user.may(Right.SEE_DOCUMENTS)
    if registers and hotel.has(Duty.REGISTRATION_FORM) and forms_due(hotel, [stay]):
        return redirect("stay_registration", pk)
    first, *companions = (people_of(stay) if registers else []) or [Person()]
    guest = stay.profile
    context = {
        "guest": guest,
        "first": first,
        # The profile's date of birth and address are not those of somebody else who has the room.
        "profile": guest if guest and (not first.name or is_person_of(guest, first)) else None,
        "companions": companions,
    }
    return render(request, "desk/registration_card.html", vars(entries[0]) | context)
