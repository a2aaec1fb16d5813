"""An invented family that has registered before arriving, and forms with invented signatures."""

import math
from datetime import date, time, timedelta

from compliance.models.registration_forms import RegistrationSettings
from compliance.registration_forms.signature import Strokes
from compliance.registration_forms.signers import open_forms
from compliance.registration_forms.signing import mark_signed_on_paper, sheet_for, sign_on_tablet
from online.models import Booking
from reservations.models import Stay
from reservations.occupants.required_details import asked_details
from resort.workflows.online_registration import register
from resort_core.models import Property, User

_LEFT_UNSIGNED = 2
_FAMILY = {
    "surname": "Mustermann",
    "citizenship": "DE",
    "birth_country": "DE",
    "street": "Musterweg 1",
    "postcode": "50667",
    "town": "Köln",
    "country": "DE",
}
_DOCUMENT = {
    "document_kind": "identity_card",
    "document_number": "T22000129",
    "document_issuing_country": "DE",
    "document_issued_in": "Stadt Köln",
    "document_issued_on": date(2010, 11, 1),
}


def add_registrations(hotel: Property, user: User) -> None:
    """After the occupants are entered."""
    allows_tablet = RegistrationSettings.current(hotel).allows_tablet
    here = [due for due in open_forms(hotel) if due.deadline]
    # One of yesterday's waits too, so that the demo shows somebody who is late.
    late = next((due for due in here if due.arrival == hotel.business_date - timedelta(1)), None)
    for due in here[:-_LEFT_UNSIGNED]:
        if due is late:
            continue
        if allows_tablet and not due.missing:
            signature = _scribble(due.stay.pk)
            sign_on_tablet(offered=due, shown=sheet_for(due), signature=signature, user=user)
        else:
            mark_signed_on_paper(stay=due.stay, key=due.key, user=user)


def register_online(hotel: Property) -> None:
    """After the booking site has its guest."""
    booking = Booking.objects.filter(name="Erika Mustermann").exclude(confirmed_at=None).first()
    if not booking:
        return
    stay = Stay.objects.get(reservation=booking.reservation_id)
    people = [
        {"given_names": "Erika", "sex": "F", "born_on": date(1983, 8, 12), **_DOCUMENT},
        {"given_names": "Max", "sex": "M", "born_on": date(1981, 2, 27)},
        # Seven years old, as booked.
        {"given_names": "Lena", "sex": "F", "born_on": date(stay.arrival.year - 7, 1, 1)},
    ]
    asked = asked_details(hotel)
    answers = {
        f"new{number}": {name: value for name, value in (_FAMILY | person).items() if name in asked}
        for number, person in enumerate(people)
    }
    register(booking=booking, stay=stay, answers=answers, arrives_at=time(16, 30))


def _scribble(seed: int) -> Strokes:
    loops = []
    for step in range(160):
        across = 100 + 4 * step + 30 * math.cos(step / 3)
        down = 150 + 50 * math.sin(step / 3) * math.cos(step / 17 + seed)
        loops.append((round(across), round(down)))
    return [loops]
