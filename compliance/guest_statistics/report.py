"""A period's guest statistics, and what they lack."""

from datetime import date

from compliance.guest_statistics.daily_count import count_days
from compliance.guest_statistics.stays_to_check import StayList, stay_list
from compliance.guest_statistics.tables import Tables
from compliance.guest_statistics.visits import Doubt, Visits
from compliance.models.guest_statistics import StatisticsSettings
from reservations.on_the_books import first_night
from resort_core.dates import short
from resort_core.models import Property
from resort_core.text import plural

_OF_RESIDENCE = {Doubt.NOT_ENTERED, Doubt.NO_RESIDENCE}


class GuestStatistics:
    def __init__(self, hotel: Property, first: date, last: date) -> None:
        self._hotel = hotel
        self._first = first
        self._last = last
        self._visits = Visits(hotel, first, last)
        self.days = count_days(hotel, self._visits.all, first, last)
        self.tables = Tables(self.days, hotel.country, StatisticsSettings.current().groups)
        self.arrivals = sum(day.total.arrived for day in self.days)
        self.nights = sum(day.total.nights for day in self.days)

    @property
    def warnings(self) -> list[str]:
        warnings = unknown_days(self._hotel, self._first)
        today = self._hotel.business_date
        if self._first <= today <= self._last:
            warnings.append(f"This period is not over. It is counted up to the night of {short(today)}.")
        return warnings

    @property
    def guessed(self) -> str:
        """In words, who counts under a residence that is not their own details'."""
        end = min(self._last, self._hotel.business_date)
        slept = [each for each in self._visits.all if each.arrival <= end and each.departure > self._first]
        parts = []
        if count := sum(visit.occupant_id is None for visit in slept):
            parts.append(f"{plural(count, 'person is', 'persons are')} not entered")
        if count := sum(visit.occupant_id in self._visits.without_residence for visit in slept):
            parts.append(f"{plural(count, 'person has', 'persons have')} an incomplete residence")
        return ", and ".join(parts)

    @property
    def stays_to_check(self) -> StayList:
        """Those whose nights are in doubt are listed in any case, however long the imported history."""
        doubts = sorted(self._visits.doubts.items(), key=lambda pair: _OF_RESIDENCE.issuperset(pair[1]))
        return stay_list({pk: [doubt.value for doubt in found] for pk, found in doubts})


def unknown_days(hotel: Property, first: date) -> list[str]:
    """A warning, if the period begins before the hotel's records do."""
    start = min(first_night() or hotel.business_date, hotel.business_date)
    if first >= start:
        return []
    return [f"Resort has no stays before {short(start)}, so the days before it count as closed."]
