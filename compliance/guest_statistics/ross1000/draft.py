"""What a period's file would hold, and whom it would leave out. Recording a file does not change that."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cached_property
from hashlib import sha256

from django.db.models import Q

from compliance.guest_statistics.daily_count import count_days
from compliance.guest_statistics.ross1000.arrivals import Arrivals
from compliance.guest_statistics.ross1000.xml_file import FileDay, House, SentGuest, ross1000_xml
from compliance.guest_statistics.visits import CAME, Doubt, Visit, Visits
from compliance.models.guest_statistics import Ross1000File, Ross1000Guest, StatisticsSettings
from resort_core.dates import nights_between
from resort_core.models import Property
from resort_core.phrases import Phrase

# So far before the period, what has changed since an earlier file is noticed.
LOOK_BACK = timedelta(31)
_UNRESOLVED = (Doubt.NOT_CHECKED_IN, Doubt.NOT_CHECKED_OUT)
_OF_DATES = (Doubt.LATE, Doubt.CUT)


class Draft:
    def __init__(self, hotel: Property, first: date, last: date) -> None:
        self._hotel = hotel
        self.first = first
        self.last = last
        self._settings = StatisticsSettings.current()
        self._visits = Visits(hotel, first - LOOK_BACK, last)
        self._people = Arrivals(hotel, self._visits, self._settings)
        visits = self._people.visits

        # All of these go by the `idswh`.
        records = Ross1000Guest.objects.filter(occupant__stay__in=self._visits.stays)
        self.on_record = {guest.idswh: guest for guest in records}
        self._sent = {idswh: guest for idswh, guest in self.on_record.items() if not guest.removed_on}
        self.arrivals = {
            idswh: record
            for idswh, record in self._people.records.items()
            if self._covers(visits[idswh].arrival)
        }
        self.departures = {
            idswh: visit.departure
            for idswh, visit in visits.items()
            if self._covers(visit.departure) and (idswh in self.arrivals or idswh in self._sent)
        }
        self.removals = list(self._removals())

    def _covers(self, day: date) -> bool:
        return self.first <= day <= self.last

    def _has_night(self, visit: Visit) -> bool:
        return visit.arrival <= self.last and visit.departure > self.first

    def _removals(self) -> Iterator[Ross1000Guest]:
        """Each with its `removed_on`, which for a new one is not saved yet."""
        is_gone = Q(occupant=None) | ~Q(occupant__stay__status__in=CAME)
        gone = list(Ross1000Guest.objects.filter(is_gone, removed_on=None))
        gone += [guest for idswh, guest in self._sent.items() if idswh not in self._people.visits]
        for guest in gone:
            guest.removed_on = min(max(guest.arrival, self.first), self.last)
            yield guest
        repeated = Ross1000Guest.objects.filter(removed_on__range=(self.first, self.last))
        yield from (guest for guest in repeated if guest.idswh not in self.arrivals)

    def arrival_of(self, idswh: str) -> SentGuest:
        """As this file or an earlier one has it."""
        if record := self.arrivals.get(idswh):
            return SentGuest(idswh, record.tipoalloggiato, self._people.visits[idswh].arrival)
        return _as_sent(self._sent[idswh])

    def occupant_id(self, idswh: str) -> int | None:
        return self._people.visits[idswh].occupant_id

    @cached_property
    def content(self) -> bytes:
        arrivals = defaultdict(list)
        for idswh, record in self.arrivals.items():
            arrivals[self._people.visits[idswh].arrival].append(record)
        departures = defaultdict(list)
        for idswh, departure in self.departures.items():
            departures[departure].append(self.arrival_of(idswh))
        removals = defaultdict(list)
        for guest in sorted(self.removals, key=lambda guest: guest.pk):
            removals[guest.removed_on].append(_as_sent(guest))
        days = []
        for day in count_days(self._hotel, self._visits.all, self.first, self.last):
            house = House(day.is_open, day.rooms_occupied, day.offered.rooms, day.offered.beds)
            days.append(
                FileDay(day.date, house, arrivals[day.date], departures[day.date], removals[day.date])
            )
        return ross1000_xml(self._settings.code, days)

    @property
    def digest(self) -> str:
        return sha256(self.content).hexdigest()

    @cached_property
    def _not_entered(self) -> Counter[int]:
        """By the stay's id."""
        return Counter(
            each.stay_id for each in self._visits.all if not each.occupant_id and self._has_night(each)
        )

    @cached_property
    def _with_problems(self) -> list[str]:
        return [idswh for idswh in self._people.problems if self._has_night(self._people.visits[idswh])]

    @cached_property
    def _incomplete(self) -> list[str]:
        """Not those whom the portal has already, such as guests who were erased since."""
        return [idswh for idswh in self._with_problems if idswh not in self._sent]

    @property
    def left_out(self) -> int:
        """How many sleep in the hotel in the period, and can be in no file."""
        return self._not_entered.total() + len(self._incomplete)

    @property
    def sent_before_only(self) -> int:
        """How many were sent before, and lack the details to be sent again."""
        return len(self._with_problems) - len(self._incomplete)

    @property
    def remarks(self) -> dict[int, list[object]]:
        """By the stay's id: who lacks what, and whose dates are in doubt."""
        remarks: dict[int, list[object]] = defaultdict(list)
        for idswh in self._incomplete:
            visit = self._people.visits[idswh]
            name = self._people.occupant_of(visit).name or Phrase("A person without a name")
            problems = " ".join(map(str, self._people.problems[idswh]))
            remarks[visit.stay_id].append(f"{name}. {problems}")
        for pk, count in self._not_entered.items():
            remarks[pk].append(Phrase("Not entered: {count}.", count=count))
        in_period = {each.stay_id for each in self._visits.all if each.departure >= self.first}
        for pk, doubts in self._visits.doubts.items():
            for doubt in doubts:
                if doubt in _UNRESOLVED or (doubt in _OF_DATES and pk in in_period):
                    remarks[pk].append(doubt.value)
        return remarks

    @cached_property
    def days_behind(self) -> list[date]:
        """For each person of whom the portal needs an earlier day, that day. The earliest comes first.

        They came before the period and are still there, or an earlier file lacks them as they stand now.
        """
        files = Ross1000File.objects.filter(first__lt=self.first, last__gte=self.first - LOOK_BACK)
        covered = {day for file in files for day in nights_between(file.first, file.last + timedelta(1))}
        days = []
        for idswh, visit in self._people.visits.items():
            sent = self._sent.get(idswh)
            record = self._people.records.get(idswh)
            now = record and SentGuest(idswh, record.tipoalloggiato, visit.arrival)
            is_unsent = now and not (sent and _as_sent(sent) == now)
            matters = visit.arrival in covered or visit.departure >= self.first
            if is_unsent and matters and visit.arrival < self.first:
                days.append(visit.arrival)
            elif sent and sent.departure != visit.departure and visit.departure < self.first:
                days.append(visit.departure)
        return sorted(days)


def _as_sent(guest: Ross1000Guest) -> SentGuest:
    return SentGuest(guest.idswh, guest.guest_type, guest.arrival)
