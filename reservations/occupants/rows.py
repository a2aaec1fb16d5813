"""Writing a stay's people into their rows. The action is in `resort.workflows.occupants`."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from django.db.models import Q

from reservations.audit_events.occupants import OccupantsSaved
from reservations.guest_matching import is_same_but_for_middle_names
from reservations.lock import LockedHotel
from reservations.models import Guest, IdentityDocument, Occupant, Stay
from reservations.occupants.person import OWN_FIELDS, Person, people_of
from resort_core import audit
from resort_core.audit_events import GuestErased

RegionOf = Callable[[Person], str]


def refuse_if_occupants_changed(stay: Stay, seen: int | None) -> None:
    """`seen` is the reservation's version. A check-in or a payment since then costs nobody their typing."""
    if seen is None or seen == stay.reservation.version:
        return
    about_them = Q(data__kind=OccupantsSaved.kind(), data__stay_id=stay.pk) | Q(data__kind=GuestErased.kind())
    entries = list(audit.trail(stay.reservation).filter(about_them, pk__gt=seen)[:3])
    if entries:
        raise audit.ChangedSince(entries[::-1])


def with_plain_dates(person: Person, stay: Stay) -> Person:
    """A date that is the stay's is none of their own, so that it moves with the stay."""
    return replace(
        person,
        own_arrival=None if person.own_arrival == stay.arrival else person.own_arrival,
        own_departure=None if person.own_departure == stay.departure else person.own_departure,
    )


def drop_own_dates_outside(stay: Stay) -> None:
    for person in people_of(stay):
        moved = person.moved_to(stay.arrival, stay.departure)
        if moved != person:
            row = Occupant.objects.filter(pk=person.id or 0)
            row.update(own_arrival=moved.own_arrival, own_departure=moved.own_departure)


def write_occupants(
    hotel: LockedHotel, stay: Stay, people: Sequence[Person], region_of: RegionOf
) -> OccupantsSaved | None:
    """What was done, or None if nothing differed."""
    rows = {row.pk: row for row in stay.occupants.select_related("document")}
    profile = stay.profile
    holder = next((person for person in people if profile and is_person_of(profile, person)), None)
    kept = [person.id for person in people if person.id]
    is_reordered = kept != [pk for pk in rows if pk in kept]
    saved = OccupantsSaved(stay.pk)
    for position, person in enumerate(people):
        row = rows.pop(person.id) if person.id else Occupant(stay=stay)
        before = Person.of(row)
        if person == before and row.position == position:
            continue
        if not row.pk:
            saved.added += 1
        elif person != before or is_reordered:
            saved.changed += 1
        # An erased person's region has outlived their town.
        if _residence(person) != _residence(before) or not row.region:
            row.region = region_of(person)
        if person is holder:
            row.guest = profile
        elif person.name != before.name:
            row.guest = None
        vars(row).update({name: getattr(person, name) for name in OWN_FIELDS}, position=position)
        if person.document:
            row.document_deleted_on = None
        row.save()
        if person.document != before.document:
            _write_document(row, person)
    saved.removed = len(rows)
    Occupant.objects.filter(pk__in=rows).delete()
    return saved if saved != OccupantsSaved(stay.pk) else None


def is_person_of(profile: Guest, person: Person) -> bool:
    """A son may have his father's name, but not his date of birth."""
    births = {profile.born_on, person.born_on} - {None}
    return bool(person.name) and len(births) < 2 and is_same_but_for_middle_names(profile.name, person.name)


def _residence(person: Person) -> tuple[str, str, str]:
    return (person.country, person.postcode, person.town)


def _write_document(row: Occupant, person: Person) -> None:
    if person.document:
        IdentityDocument.objects.update_or_create(occupant=row, defaults=vars(person.document))
    else:
        IdentityDocument.objects.filter(occupant=row).delete()
