"""Who has arrived and is not reported yet, for which days, and by when. It takes two queries."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from compliance.models.police import PoliceSettings
from compliance.police.alloggiati import MOST_DAYS
from compliance.police.reported_days import standing_reports
from reservations.catalogue import catalogue_of
from reservations.models import Occupant, Room, Stay
from reservations.stay_lists import TITLE
from resort_core.business_date import business_dates, calendar_date, calendar_shift
from resort_core.models import Property

# The portal takes arrivals of today and of so many days before.
DAYS_TAKEN = timedelta(1)
LISTED_AFTER_DEPARTURE = timedelta(30)
_USUAL_TIME = timedelta(hours=24)
_TIME_FOR_SHORT_STAY = timedelta(hours=6)
# For an arrival whose hour nobody noted.
_ASSUMED_HOUR = time(12)


class ReportedSpan(NamedTuple):
    """The days that one report covers."""

    arrival: date
    until: date
    deadline: datetime
    is_too_old: bool
    # They were reported for the days before.
    is_repeat: bool = False

    @property
    def days(self) -> int:
        return (self.until - self.arrival).days


@dataclass
class RoomDue:
    """A room's unreported people. Those who came on another day have a `RoomDue` of their own."""

    stay: Stay
    room: Room | None
    title: str
    has_reported_people: bool
    # The most pressing of its people's.
    period: ReportedSpan
    people: dict[Occupant, ReportedSpan] = field(default_factory=dict)
    not_entered: int = 0


class Periods:
    def __init__(self, hotel: Property) -> None:
        self.zone = hotel.zone
        self.today = calendar_date(hotel)
        self._shift = calendar_shift()
        self._business_date = business_dates(hotel)

    def next_of(
        self, occupant: Occupant, reported_until: date | None, starts_on: date
    ) -> ReportedSpan | None:
        """None if nothing is due today."""
        stay = occupant.stay
        # The stay was cut short before they came.
        if occupant.own_arrival and occupant.own_arrival >= stay.departure > stay.arrival:
            return None
        first = self.first_of(occupant)
        if reported_until and reported_until > first.arrival:
            is_due = reported_until < occupant.departure and reported_until <= self.today
            deadline = self._assumed_moment(reported_until) + _USUAL_TIME
            due = self._period(reported_until, occupant, deadline)._replace(is_repeat=True)
        else:
            is_due = first.arrival <= self.today
            due = first
        return due if is_due and due.arrival >= starts_on else None

    def first_of(self, occupant: Occupant) -> ReportedSpan:
        """The police go by the calendar: a walk-in at one in the morning arrives on the new day."""
        moment = occupant.stay.checked_in_at
        comes_later = moment and occupant.own_arrival and occupant.arrival > self._day_of(moment)
        if not moment or comes_later:
            moment = self._assumed_moment(occupant.arrival)
        # One night counts as no more than 24 hours, because nobody knows yet when they will leave.
        is_short = (occupant.departure - self._business_date(moment)).days <= 1
        deadline = moment + (_TIME_FOR_SHORT_STAY if is_short else _USUAL_TIME)
        return self._period(self._day_of(moment), occupant, deadline)

    def _period(self, arrival: date, occupant: Occupant, deadline: datetime) -> ReportedSpan:
        days = min(max((occupant.departure - arrival).days, 1), MOST_DAYS)
        return ReportedSpan(arrival, arrival + timedelta(days), deadline, arrival < self.today - DAYS_TAKEN)

    def _day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date() + self._shift

    def _assumed_moment(self, day: date) -> datetime:
        """In UTC, so that hours add up across a change of the clocks."""
        return datetime.combine(day - self._shift, _ASSUMED_HOUR, self.zone).astimezone(UTC)


def unreported(hotel: Property) -> list[RoomDue]:
    """The earliest deadline first."""
    periods = Periods(hotel)
    stays = list(_open_stays(periods.today))
    if not stays:
        return []
    occupants = defaultdict(list)
    latest = Max("until")
    reports = standing_reports().filter(occupant=OuterRef("pk")).values("occupant").annotate(latest=latest)
    rows = Occupant.objects.filter(stay__in=stays).select_related("document")
    for occupant in rows.annotate(reported_until=Subquery(reports.values("latest"))):
        occupants[occupant.stay_id].append(occupant)

    rooms = catalogue_of(hotel).rooms
    found = []
    for stay in stays:
        found += _of_stay(stay, rooms.get(stay.room_id or 0), occupants[stay.pk], periods)
    return sorted(found, key=lambda due: (due.period.deadline, due.stay.pk))


def _of_stay(stay: Any, room: Room | None, occupants: list[Any], periods: Periods) -> list[RoomDue]:
    """The stay and its occupants have their queries' annotations."""
    # An imported stay was checked in by another program, so it counts only once somebody is entered here.
    not_entered = stay.guests - len(occupants) if stay.checked_in_at or occupants else 0
    has_reported = any(occupant.reported_until for occupant in occupants)
    by_arrival: dict[date, RoomDue] = {}
    for occupant in [*occupants, *(Occupant() for _ in range(not_entered))]:
        occupant.stay = stay
        period = periods.next_of(occupant, getattr(occupant, "reported_until", None), stay.starts_on)
        if not period:
            continue
        due = by_arrival.setdefault(period.arrival, RoomDue(stay, room, stay.named, has_reported, period))
        due.period = min(due.period, period, key=lambda each: each.deadline)
        if occupant.pk:
            due.people[occupant] = period
        else:
            due.not_entered += 1
    return list(by_arrival.values())


def _open_stays(today: date) -> QuerySet[Any]:
    """Leaves out those that are settled, which in a running hotel are nearly all."""
    is_covered = (
        Q(until__gt=today)
        | Q(until__gte=OuterRef("own_departure"))
        | Q(until__gte=OuterRef(OuterRef("departure")))
    )
    covering = standing_reports().filter(is_covered, occupant=OuterRef("pk"))
    of_stay = Occupant.objects.filter(stay=OuterRef("pk")).order_by()
    entered = of_stay.values("stay").annotate(count=Count("*")).values("count")
    is_begun = Q(checked_in_at__isnull=False) | Exists(of_stay)
    lacks_people = is_begun & Q(adults__gt=Coalesce(Subquery(entered), 0) - F("children") - F("babies"))
    starts_on = Coalesce(Subquery(PoliceSettings.objects.values("starts_on")), today - DAYS_TAKEN)
    came = Stay.objects.filter(
        status__in=(Stay.Status.IN_HOUSE, Stay.Status.STAYED), departure__gte=today - LISTED_AFTER_DEPARTURE
    )
    return (
        came.annotate(starts_on=starts_on, named=TITLE)
        .filter(departure__gte=F("starts_on"))
        .filter(lacks_people | Exists(of_stay.exclude(Exists(covering))))
        .select_related("reservation")
        .only(
            "arrival",
            "departure",
            "checked_in_at",
            "adults",
            "children",
            "babies",
            "room",
            "reservation__block",
        )
    )
