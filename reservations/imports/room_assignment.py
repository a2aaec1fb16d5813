"""Puts imported stays into the rooms that the file names."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any, NamedTuple

from reservations.audit_events.imports import RoomLostToGuestsInIt
from reservations.audit_events.rooms import RoomWasTaken, RoomWasUnknown
from reservations.imports.findings import RoomOfAnotherStay
from reservations.models import Assignment, Room, Stay
from reservations.reservation_edits import log_for_stay
from reservations.room_assignment.assigned_nights import remaining_nights, write_room
from reservations.room_assignment.free_rooms import RoomCalendar
from resort_core.bulk_writes import IDS_AT_ONCE, batches, insert_rows, update_rows
from resort_core.dates import nights_between
from resort_core.imports.staged_edits import StagedEdits
from resort_core.models import User
from resort_core.stored_facts import stored
from resort_core.tables.notices import Notices

_LONGEST_GAP = timedelta(30)


class Claim(NamedTuple):
    """The room that a stay is to have."""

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
    needs_room_because: dict[str, Any] | None = None


@dataclass
class _Period:
    first: date
    end: date
    # Of the claims that fall into it.
    arrivals: set[date] = field(default_factory=set)


def give_rooms(
    claims: Sequence[Claim], today: date, notices: Notices, *, batch_id: int | None = None
) -> None:
    """The first claim on a room wins. Coming nights need the lock; past ones may be staged in a batch."""
    outcomes = _settle(claims, today, notices)
    assignments = []
    for outcome in outcomes:
        assignments += [(batch_id, outcome.claim.stay_id, night, outcome.room_id) for night in outcome.nights]
    insert_rows(Assignment, ("batch_id", "stay_id", "date", "room_id"), assignments)
    rooms = [(outcome.room_id, outcome.needs_room_because, outcome.claim.stay_id) for outcome in outcomes]
    update_rows(Stay, ["room_id", "needs_room_because"], rooms)


def make_way(claims: Sequence[Claim], today: date, user: User | None) -> list[tuple[Stay, int]]:
    """Guests who are in a room keep it. Returns the stays that were to have it, each with the room's id."""
    displaced = []
    for claim in claims:
        if claim.status != Stay.Status.IN_HOUSE or not claim.room:
            continue
        nights = Assignment.objects.filter(room=claim.room, date__gte=today, date__lt=claim.departure)
        for stay in Stay.objects.filter(pk__in=nights.values("stay"), status__in=Stay.EXPECTED):
            write_room(
                stay, None, remaining_nights(stay, today), because=stored(RoomWasTaken(claim.room.number))
            )
            log_for_stay(stay, RoomLostToGuestsInIt(claim.room.number), user=user, by_hand=False)
            displaced.append((stay, claim.room.pk))
    return displaced


class Rehousing:
    """Stored stays give up their rooms and claim others. Past stays do so without waiting for the lock."""

    def __init__(self, edits: StagedEdits, today: date) -> None:
        self._edits = edits
        self._today = today
        self._past: list[Claim] = []
        self._coming: list[Claim] = []
        self._past_stay_ids: set[int] = set()
        self._coming_stay_ids: list[int] = []

    def add(self, claim: Claim, *, needs_room_because: dict[str, Any] | None = None) -> None:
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
            self._wait_for_the_lock(claim, needs_room_because)

    def settle_the_past(self, notices: Notices) -> None:
        past_nights = Assignment.objects.filter(date__lt=self._today).values_list("date", "room_id")
        # A coming stay gives up its past nights only under the lock.
        freed_later: set[tuple[date, int]] = set()
        for part in batches(self._coming_stay_ids, IDS_AT_ONCE):
            freed_later.update(past_nights.filter(stay__in=part))
        claims = []
        for claim in self._past:
            if claim.room and any((night, claim.room.pk) in freed_later for night in claim.nights):
                self._wait_for_the_lock(claim, None)
            else:
                claims.append(claim)
        for outcome in _settle(claims, self._today, notices, leaving=self._past_stay_ids):
            self._set_room(outcome)
            for night in outcome.nights:
                values = {"stay_id": outcome.claim.stay_id, "date": night, "room_id": outcome.room_id}
                self._edits.insert(outcome.claim.reservation_id, Assignment, values)

    def coming_claims(self, reservation_ids: Collection[int]) -> list[Claim]:
        return [claim for claim in self._coming if claim.reservation_id in reservation_ids]

    def _wait_for_the_lock(self, claim: Claim, needs_room_because: dict[str, Any] | None) -> None:
        self._set_room(Outcome(claim, None, [], needs_room_because))
        if claim.number:
            self._coming.append(claim)

    def _set_room(self, outcome: Outcome) -> None:
        values = {"room_id": outcome.room_id, "needs_room_because": outcome.needs_room_because}
        self._edits.update(outcome.claim.reservation_id, Stay, outcome.claim.stay_id, values)


def _settle(
    claims: Sequence[Claim], today: date, notices: Notices, leaving: Collection[int] = ()
) -> list[Outcome]:
    """`leaving` are stays whose present rooms count as free."""
    calendars: dict[date, RoomCalendar] = {}
    for period in _periods(claims):
        calendar = RoomCalendar(
            period.first, period.end, today=today, without_stays=leaving, with_staged=True
        )
        calendars |= dict.fromkeys(period.arrivals, calendar)
    return [_outcome(claim, calendars[claim.arrival], today, notices) for claim in claims]


def _periods(claims: Sequence[Claim]) -> list[_Period]:
    """A calendar reads all of its period, and a file may change two stays that are ten years apart."""
    periods: list[_Period] = []
    for arrival, departure in sorted({(claim.arrival, claim.departure) for claim in claims}):
        if not periods or arrival > periods[-1].end + _LONGEST_GAP:
            periods.append(_Period(arrival, departure))
        periods[-1].end = max(periods[-1].end, departure)
        periods[-1].arrivals.add(arrival)
    return periods


def _outcome(claim: Claim, calendar: RoomCalendar, today: date, notices: Notices) -> Outcome:
    room = claim.room
    is_live = claim.status in Stay.HOLDING
    if claim.status in Stay.RELEASED:
        return Outcome(claim, None, [])
    if not room:
        return Outcome(claim, None, [], stored(RoomWasUnknown(claim.number)) if is_live else None)
    # An export shows a guest's present room; on earlier nights it may have been another's.
    first = max(claim.arrival, today) if is_live else claim.arrival
    if first >= claim.departure or calendar.is_free(room.pk, first, claim.departure):
        nights = [night for night in claim.nights if (room.pk, night) not in calendar.assigned]
        calendar.take(room.pk, nights, claim.stay_id)
        return Outcome(claim, room.pk, nights)
    notices.add(RoomOfAnotherStay(), claim.reference)
    return Outcome(claim, None, [], stored(RoomWasTaken(claim.number)) if is_live else None)
