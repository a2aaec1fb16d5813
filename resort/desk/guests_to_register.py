"""The dashboard's list of those who are not yet reported to the police, or have not signed their form."""

from datetime import datetime
from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone

from compliance.police.line_up import LineUp
from compliance.police.unreported import RoomDue, unreported
from compliance.registration_forms.signers import FormDue, open_forms
from reservations.models import Room
from resort_core.duties import Duty
from resort_core.models import Property
from resort_core.text import plural

_ROWS_SHOWN = 6


class ToRegister(NamedTuple):
    room: Room | None
    name: str
    state: str
    is_incomplete: bool
    # None until they are here.
    deadline: datetime | None
    # Where the desk does the next step.
    address: str


class RegistrationPanel(NamedTuple):
    title: str
    address: str
    rows: list[ToRegister]
    total: int
    overdue: int


def registration_panel(hotel: Property) -> RegistrationPanel | None:
    """None if nobody waits. A hotel without these duties makes no query."""
    if hotel.has(Duty.POLICE_FILE):
        return _police_panel(hotel)
    forms = open_forms(hotel)
    rows = [_unsigned(form) for form in forms[:_ROWS_SHOWN]]
    return _panel("Registration forms to sign", "registration_forms", rows, [form.deadline for form in forms])


def _police_panel(hotel: Property) -> RegistrationPanel | None:
    # Those whom the portal still takes come first.
    rooms = sorted(unreported(hotel), key=lambda room: room.period.is_too_old)
    shown = rooms[:_ROWS_SHOWN]
    # Their head may be in another room of the booking.
    reservations = {room.stay.reservation for room in shown}
    related = [
        room for room in rooms if room.stay.reservation in reservations or room.stay.reservation.block_id
    ]
    # Looking up the codes would take three more queries. The police's page does that.
    line_up = LineUp(hotel, related, looks_up_codes=False)
    rows = [_unreported(room, line_up) for room in shown]
    return _panel("To report to the police", "police", rows, [room.period.deadline for room in rooms])


def _panel(
    title: str, page: str, rows: list[ToRegister], deadlines: list[datetime | None]
) -> RegistrationPanel | None:
    if not rows:
        return None
    now = timezone.now()
    overdue = sum(deadline < now for deadline in deadlines if deadline)
    return RegistrationPanel(title, reverse(page), rows, len(deadlines), overdue)


def _unreported(room: RoomDue, line_up: LineUp) -> ToRegister:
    is_incomplete = not room.period.is_too_old and line_up.is_incomplete(room)
    persons = plural(len(room.people) + room.not_entered, "person")
    state = f"{persons}, {'incomplete' if is_incomplete else 'not reported'}"
    name = next((occupant.name for occupant in room.people if occupant.name), room.title)
    address = reverse("occupants", args=[room.stay.pk]) if is_incomplete else reverse("police")
    return ToRegister(room.room, name, state, is_incomplete, room.period.deadline, address)


def _unsigned(form: FormDue) -> ToRegister:
    is_incomplete = bool(form.missing)
    state = "Incomplete" if is_incomplete else "Not signed"
    return ToRegister(form.stay.room, form.name, state, is_incomplete, form.deadline, form.get_absolute_url())
