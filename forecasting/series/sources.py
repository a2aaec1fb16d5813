"""What a study can name, by key: the property's own series, uploads, holidays and events."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property, partial
from typing import Any

import holidays
from django.db.models import Count, F, QuerySet

from billing.reports.guest_origin import country_of
from billing.reports.occupancy_and_rates import RoomFigures, figures_of
from billing.reports.period_and_last_year import ReportQuery
from forecasting.methods.series.periods import Frequency
from forecasting.methods.series.points import Points
from forecasting.models import Event, Series
from reservations.catalogue import catalogue_of
from reservations.models import Stay
from reservations.on_the_books import first_night
from resort_core.countries import country_names
from resort_core.dates import nights_between
from resort_core.models import Property
from resort_core.refusals import Refusal

OWN = {"own:rooms": "Rooms sold", "own:arrivals": "Arrivals", "own:revenue": "Room revenue"}
_MARKETS = 5
_YEARS_BACK = 10


class Sources:
    def __init__(self, hotel: Property) -> None:
        self._hotel = hotel

    @cached_property
    def series(self) -> dict[str, str]:
        markets = {f"market:{code}": f"Arrivals from {country_names()[code]}" for code in self._markets}
        uploads = Series.objects.order_by("name").values_list("pk", "name")
        return OWN | markets | {f"upload:{pk}": name for pk, name in uploads}

    @cached_property
    def variables(self) -> dict[str, str]:
        with_holidays = holidays.list_supported_countries()
        countries = [code for code in (self._hotel.country, *self._markets) if code in with_holidays]
        events = Event.objects.order_by("name").values_list("name", flat=True)
        days_off = {f"holidays:{code}": f"Holidays in {country_names()[code]}" for code in countries}
        return {f"event:{name}": name for name in events} | days_off | self.series

    def points(self, key: str, frequency: Frequency) -> Points:
        """Of a series. An uploaded one keeps its own frequency."""
        kind, _, which = key.partition(":")
        if kind == "upload":
            if not (row := Series.objects.filter(pk=int(which)).first()):
                raise Refusal("series_deleted", "One of its series has been deleted.")
            values = {date.fromisoformat(day): value for day, value in row.values.items()}
            return Points(row.name, Frequency(row.frequency), values, row.is_known_ahead)
        name = OWN.get(key) or f"Arrivals from {country_names()[which]}"
        ceiling = partial(self._open_rooms, frequency) if which == "rooms" else None
        return Points(name, frequency, self._whole_periods(self._by_day(which), frequency), ceiling=ceiling)

    def is_on_or_off(self, key: str) -> bool:
        if key.startswith("upload:"):
            return set(self.points(key, Frequency.DAY).values.values()) <= {0, 1}
        return key.startswith("event:")

    def explaining(self, keys: Sequence[str], series: Points, horizon: int) -> list[Points]:
        """Each is named by its key."""
        end = series.frequency.after(max(series.values), horizon + 1)
        days = Frequency.DAY.starts(min(series.values), end)
        return [replace(self._variable(key, days, series.frequency), name=key) for key in keys]

    def _variable(self, key: str, days: list[date], frequency: Frequency) -> Points:
        kind, _, which = key.partition(":")
        if kind == "holidays":
            off = holidays.country_holidays(which, years=range(days[0].year, days[-1].year + 1))
            return Points(key, Frequency.DAY, {day: float(day in off) for day in days}, is_known_ahead=True)
        if kind == "event":
            events = list(Event.objects.filter(name=which))
            flags = {day: float(any(event.covers(day) for event in events)) for day in days}
            is_known_ahead = all(event.is_known_ahead for event in events)
            return Points(key, Frequency.DAY, flags, is_known_ahead, is_event=True)
        return self.points(key, frequency)

    def _open_rooms(self, frequency: Frequency, start: date) -> float:
        nights = nights_between(start, frequency.after(start))
        return sum(map(catalogue_of(self._hotel).open_rooms, nights))

    def _by_day(self, which: str) -> Mapping[date, float]:
        if which == "rooms":
            return {day: figures.sold for day, figures in self._figures.items()}
        if which == "revenue":
            return {day: float(figures.revenue) for day, figures in self._figures.items()}
        arrivals = self._arrivals if which == "arrivals" else self._arrivals.filter(origin=which)
        return dict(arrivals.values_list("arrival").annotate(Count("pk")))

    def _whole_periods(self, by_day: Mapping[date, float], frequency: Frequency) -> dict[date, float]:
        sums: dict[date, float] = defaultdict(float)
        for day in Frequency.DAY.starts(self._first_day, self._hotel.business_date):
            sums[frequency.start_of(day)] += by_day.get(day, 0)
        today = self._hotel.business_date
        whole = {
            start: total
            for start, total in sums.items()
            if self._first_day <= start and frequency.after(start) <= today
        }
        if not whole:
            raise Refusal(
                "history_too_short",
                "The property's history has no whole {frequency} yet.",
                frequency=frequency,
            )
        return whole

    @cached_property
    def _first_day(self) -> date:
        today = self._hotel.business_date
        return min(max(first_night() or today, today - timedelta(365 * _YEARS_BACK)), today)

    @cached_property
    def _figures(self) -> dict[date, RoomFigures]:
        return figures_of(ReportQuery(self._hotel, self._first_day, self._hotel.business_date, "day"))[0]

    @property
    def _arrivals(self) -> QuerySet[Any]:
        came = Stay.objects.filter(
            status__in=[Stay.Status.IN_HOUSE, Stay.Status.STAYED], departure__gt=F("arrival")
        )
        return came.annotate(origin=country_of(""))

    @cached_property
    def _markets(self) -> list[str]:
        year_ago = self._hotel.business_date - timedelta(365)
        recent = self._arrivals.filter(arrival__gte=year_ago).exclude(origin="")
        counts = recent.values_list("origin").annotate(stays=Count("pk")).order_by("-stays", "origin")
        return [code for code, _ in counts[:_MARKETS] if code in country_names()]
