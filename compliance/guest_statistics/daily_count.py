"""The one count behind every table and file: by day and residence, who came, left and slept."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from compliance.guest_statistics.capacity import Capacity, capacity_by_night
from compliance.guest_statistics.residences import Residence
from compliance.guest_statistics.visits import Visit
from resort_core.dates import nights_between
from resort_core.models import Property


@dataclass
class Movement:
    """Persons. `before` were there the night before."""

    before: int = 0
    arrived: int = 0
    departed: int = 0
    nights: int = 0

    def add(self, other: "Movement") -> None:
        self.before += other.before
        self.arrived += other.arrived
        self.departed += other.departed
        self.nights += other.nights


@dataclass
class Day:
    date: date
    offered: Capacity
    rooms_occupied: int
    by_residence: dict[Residence, Movement]
    total: Movement

    @property
    def is_open(self) -> bool:
        """Also on the morning on which the season's last guests leave."""
        return bool(self.offered.rooms or self.by_residence)


def count_days(hotel: Property, visits: Iterable[Visit], first: date, last: date) -> list[Day]:
    """Up to tonight at most."""
    last = min(last, hotel.business_date)
    end = last + timedelta(1)
    arrived: dict[date, Counter[Residence]] = defaultdict(Counter)
    departed: dict[date, Counter[Residence]] = defaultdict(Counter)
    present: Counter[Residence] = Counter()
    rooms = set()
    for visit in visits:
        arrived[visit.arrival][visit.residence] += 1
        departed[visit.departure][visit.residence] += 1
        if visit.arrival < first <= visit.departure:
            present[visit.residence] += 1
        rooms.add((visit.stay_id, max(visit.arrival, first), min(visit.departure, end)))
    room_nights = {(pk, night) for pk, start, stop in rooms for night in nights_between(start, stop)}
    occupied = Counter(night for _, night in room_nights)

    capacity = capacity_by_night(hotel, first, last)
    days = []
    for today in nights_between(first, end):
        tonight = present + arrived[today] - departed[today]
        counts = (present, arrived[today], departed[today], tonight)
        movements = {each: Movement(*(count[each] for count in counts)) for each in {*present, *tonight}}
        offered = capacity[today]
        if occupied[today] > offered.rooms:
            # Guests slept in rooms that the set-up has as closed, or that it no longer has.
            offered = Capacity(occupied[today], max(offered.beds, tonight.total()))
        total = Movement(*(count.total() for count in counts))
        days.append(Day(today, offered, occupied[today], movements, total))
        present = tonight
    return days
