"""What becomes of a form when people who stand on it are removed from the room."""

from collections.abc import Collection

from compliance.registration_forms.signers import forms_due
from reservations.lock import LockedHotel
from reservations.models import Stay


def take_off_forms(hotel: LockedHotel, stay: Stay, occupant_ids: Collection[int]) -> None:
    """Before their rows go. What was signed stays as it is, but does not count for who takes their place."""
    for due in forms_due(hotel, [stay]):
        for form in filter(None, (due.last_signed, due.printed)):
            removed = sum(person.id in occupant_ids for person in due.people[: form.persons])
            form.persons = 0 if form.signer_id in occupant_ids else form.persons - removed
            form.save(update_fields=["persons"])
