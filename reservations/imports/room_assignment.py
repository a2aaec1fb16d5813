"""Puts imported stays into the rooms that the file names."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from reservations.edits import log
from reservations.inventory.availability import blocked_nights
from reservations.models import Assignment, Outage, Room, Stay
from reservations.room_assignment.room_plan import remaining_nights, write_room
from resort_core.bulk_writes import batches, insert_rows, update_rows
from resort_core.dates import nights_between
from resort_core.imports.staged_edits import Edits
from resort_core.models import User
from resort_core.tables.layout import Notices


class Claim(NamedTuple):
    """A stay's wish for a room."""

    reservation_id: int
    stay_id: int
    reference: str
    status: str
    arrival: date
    departure: date
    number: str
    # None if the property has no room of that number.
    room: Room | None

    @property
    def nights(self) -> list[date]:
        return nights_between(self.arrival, self.departure)


class Outcome(NamedTuple):
    claim: Claim
    room_id: int | None
    nights: list[date]
    unhoused_because: str = ""


def give_rooms(
    claims: Sequence[Claim], today: date, notices: Notices, *, batch_id: int | None = None
) -> None:
    """The first claim on a room wins. Coming nights need the lock; past ones may be staged in a batch."""
    outcomes = _settle(claims, today, notices)
    assignments = [
        (batch_id, outcome.claim.stay_id, night, outcome.room_id)
        for outcome in outcomes
        for night in outcome.nights
    ]
    insert_rows(Assignment, ("batch_id", "stay_id", "date", "room_id"), assignments)
    rooms = [(outcome.room_id, outcome.unhoused_because, outcome.claim.stay_id) for outcome in outcomes]
    update_rows(Stay, ["room_id", "unhoused_because"], rooms)


def make_way(claims: Sequence[Claim], today: date, user: User | None) -> list[tuple[Stay, int]]:
    """Guests who are in a room keep it. Returns the stays that were to have it, each with the room's id."""
    displaced = []
    for claim in claims:
        if claim.status != Stay.Status.IN_HOUSE or not claim.room:
            continue
        nights = Assignment.objects.filter(room=claim.room, date__gte=today, date__lt=claim.departure)
        for stay in Stay.objects.filter(pk__in=nights.values("stay"), status__in=Stay.EXPECTED):
            write_room(stay, None, remaining_nights(stay, today), because=f"Room {claim.room} is taken")
            log(stay.reservation, f"Lost room {claim.room} to guests who are in it", user=user, by_hand=False)
            displaced.append((stay, claim.room.pk))
    return displaced


class Rehousing:
    """Stored stays give up their rooms and claim others. Past stays do so without waiting for the lock."""

    def __init__(self, edits: Edits, today: date) -> None:
        self._edits = edits
        self._today = today
        self._past: list[Claim] = []
        self._coming: list[Claim] = []
        self._past_stay_ids: set[int] = set()
        self._coming_stay_ids: list[int] = []

    def add(self, claim: Claim, *, unhoused_because: str = "") -> None:
        """A claim without a number is for no room."""
        self._edits.delete(claim.reservation_id, Assignment, "stay_id", claim.stay_id)
        is_past = claim.reservation_id in self._edits.dormant
        if is_past:
            self._past_stay_ids.add(claim.stay_id)
        else:
            self._coming_stay_ids.append(claim.stay_id)
        if is_past and claim.number:
            self._past.append(claim)
        else:
            self._wait_for_the_lock(claim, unhoused_because)

    def settle_the_past(self, notices: Notices) -> None:
        past_nights = Assignment.objects.filter(date__lt=self._today).values_list("date", "room_id")
        freed_later = {
            night
            for part in batches(self._coming_stay_ids, 900)
            for night in past_nights.filter(stay__in=part)
        }
        claims = []
        for claim in self._past:
            if claim.room and any((night, claim.room.pk) in freed_later for night in claim.nights):
                self._wait_for_the_lock(claim, "")
            else:
                claims.append(claim)
        for outcome in _settle(claims, self._today, notices, leaving=self._past_stay_ids):
            self._set_room(outcome)
            for night in outcome.nights:
                values = {"stay_id": outcome.claim.stay_id, "date": night, "room_id": outcome.room_id}
                self._edits.insert(outcome.claim.reservation_id, Assignment, values)

    def coming_claims(self, reservation_ids: Collection[int]) -> list[Claim]:
        return [claim for claim in self._coming if claim.reservation_id in reservation_ids]

    def _wait_for_the_lock(self, claim: Claim, unhoused_because: str) -> None:
        self._set_room(Outcome(claim, None, [], unhoused_because))
        if claim.number:
            self._coming.append(claim)

    def _set_room(self, outcome: Outcome) -> None:
        values = {"room_id": outcome.room_id, "unhoused_because": outcome.unhoused_because}
        self._edits.update(outcome.claim.reservation_id, Stay, outcome.claim.stay_id, values)


def _settle(
    claims: Sequence[Claim], today: date, notices: Notices, leaving: Collection[int] = ()
) -> list[Outcome]:
    """`leaving` are stays whose present rooms count as free."""
    if not claims:
        return []
    taken = _taken({night for claim in claims for night in claim.nights}, today, leaving)
    return [_outcome(claim, taken, today, notices) for claim in claims]


def _outcome(claim: Claim, taken: set[tuple[date, int]], today: date, notices: Notices) -> Outcome:
    room = claim.room
    is_live = claim.status in Stay.HOLDING
    if claim.status in Stay.RELEASED:
        return Outcome(claim, None, [])
    if not room:
        return Outcome(claim, None, [], f"Room {claim.number} does not exist" if is_live else "")
    wanted = [(night, room.pk) for night in claim.nights]
    if is_live:
        # An export shows a guest's present room; on earlier nights it may have been another's.
        wanted = [pair for pair in wanted if pair[0] >= today or pair not in taken]
    if taken.isdisjoint(wanted):
        taken.update(wanted)
        return Outcome(claim, room.pk, [night for night, _ in wanted])
    notices.add("In a room that another stay has too, kept without a room", claim.reference)
    return Outcome(claim, None, [], f"Room {claim.number} is taken" if is_live else "")


def _taken(days: set[date], today: date, leaving: Collection[int]) -> set[tuple[date, int]]:
    assigned = Assignment.with_staged.values_list("stay_id", "date", "room_id")
    taken = {
        (day, room_id)
        for part in batches(sorted(days), 900)
        for stay_id, day, room_id in assigned.filter(date__in=part)
        if stay_id not in leaving
    }
    for outage in Outage.objects.filter(last_night__gte=today):
        nights = nights_between(max(outage.first_night, today), outage.last_night + timedelta(1))
        taken.update((night, outage.room_id) for night in nights)
    blocked = blocked_nights().filter(date__gte=today, feed__room__isnull=False)
    return taken.union(blocked.values_list("date", "feed__room"))
