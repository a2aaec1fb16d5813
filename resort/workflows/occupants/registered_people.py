"""Those who are reported to the police or stand on a signed form, and so must not vanish unnoticed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from django.utils import timezone

from compliance.police.reported_days import reported_at
from compliance.registration_forms.signers import forms_due, signed_at
from reservations.guest_matching import is_part_of_same_name, name_likeness
from reservations.models import Occupant, Stay
from reservations.occupants.person import Person
from resort_core.duties import Duty
from resort_core.models import Property
from resort_core.phrases import Phrase

# Names that are so alike are one name and a slip.
_MISSPELT = 0.85


def on_record(hotel: Property, stay: Stay) -> dict[int | None, list[Phrase]]:
    """What is on record of its occupants, by their ids. Those of whom nothing is are left out."""
    found: dict[int | None, list[Phrase]] = defaultdict(list)
    for pk, moment in reported_at(stay.occupants.values_list("pk", flat=True)).items():
        found[pk].append(Phrase("reported to the police on {day}", day=timezone.localdate(moment)))
    for pk, moment in signed_at(hotel, stay).items():
        found[pk].append(Phrase("registered on a form signed on {day}", day=timezone.localdate(moment)))
    return dict(found)


def with_somebody_unregistered(hotel: Property, stays: Sequence[Stay]) -> set[int]:
    """The ids of those stays for which a report or a signature is still owed."""
    if hotel.has(Duty.POLICE_FILE):
        occupants = Occupant.objects.filter(stay__in=stays)
        reported = reported_at(occupants.values_list("pk", flat=True))
        return {stay for pk, stay in occupants.values_list("pk", "stay") if pk not in reported}
    if hotel.has(Duty.REGISTRATION_FORM):
        return {due.stay.pk for due in forms_due(hotel, stays) if not due.is_signed}
    return set()


def spare_the_recorded(
    hotel: Property, stay: Stay, people: Sequence[Person], stored: Sequence[Person]
) -> tuple[list[Person], list[Phrase]]:
    """The people to write, and what to ask first.

    Somebody who is typed over a reported person gets a new row, or they would count as reported.
    """
    records = on_record(hotel, stay)
    recorded = {person.id: person for person in stored if person.id in records}
    people = [
        replace(person, id=None) if _is_another(person, recorded.get(person.id)) else person
        for person in people
    ]
    staying = {person.id for person in people}
    consequences = [
        Phrase(
            "{name} is removed, but was {records}. That cannot be taken back. "
            "For somebody who has left early, choose their own departure instead.",
            name=person.name or Phrase("A person without a name"),
            records=records[pk],
        )
        for pk, person in recorded.items()
        if pk not in staying
    ]
    return people, consequences


def _is_another(person: Person, before: Person | None) -> bool:
    """One detail may be corrected. With both name and date of birth changed, it is somebody else."""
    if before is None or not before.name or is_part_of_same_name(person.name, before.name):
        return False
    if person.born_on and before.born_on:
        return person.born_on != before.born_on
    return name_likeness(person.name, before.name) < _MISSPELT
