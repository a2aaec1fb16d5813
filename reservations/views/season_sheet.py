"""What the season grid's page shows of one year and plan."""

from collections import Counter
from datetime import date
from itertools import groupby
from typing import Any

from django.urls import reverse

from reservations.audit_events.rates import WEEKDAYS
from reservations.catalogue import catalogue_of
from reservations.forms.season_dates import DatesForm
from reservations.forms.season_prices import PricesForm
from reservations.models import Season
from reservations.pricing.derived_plans import base_plan, included_board
from reservations.seasons.date_checks import gaps, nights_of_year
from reservations.seasons.date_edits import weekend_of
from reservations.seasons.departures import departures_of
from reservations.seasons.grid import Grid, grid_of, plans_with_own_prices
from reservations.seasons.proposal import Proposal
from reservations.seasons.years import overlaps, periods_by_night, periods_of, season_on, seasons_of
from resort_core import audit
from resort_core.guest_formats import LANGUAGES
from resort_core.tables.dates import FIRST_YEAR, LAST_YEAR
from resort_core.web.page_access import StaffRequest
from resort_core.web.request_values import id_in

# A form may send a thousand fields.
_MOST_DEPARTURES = 500
_COLOURS = 8


def year_in(request: StaffRequest) -> int:
    """The one that is asked for, or else the one that tonight belongs to."""
    if FIRST_YEAR < (year := id_in(request, "year")) < LAST_YEAR - 1:
        return year
    today = request.hotel.business_date
    tonight = season_on(catalogue_of(request.hotel).seasons, today)
    return tonight.price_year if tonight else today.year


class SeasonSheet:
    def __init__(self, request: StaffRequest) -> None:
        self.hotel = request.hotel
        self.catalogue = catalogue = catalogue_of(request.hotel)
        self.year = year_in(request)
        any_plan = next(iter(catalogue.plans.values()), None)
        asked = catalogue.plans.get(id_in(request, "plan")) or catalogue.default_plan or any_plan
        self.plan = base_plan(asked, catalogue) if asked else None
        self.grid = Grid()
        self.periods = periods_of(self.grid.periods, self.year)
        self.weekend = weekend_of(self.grid.periods, self.year)
        self.seasons = seasons_of(self.periods, self.year)
        self.proposed = {}
        stored = {}
        if self.plan:
            stored = self.grid.table(self.seasons, self.plan.pk)
            proposal = Proposal(self.grid, self.year, self.plan)
            self.seasons = proposal.seasons
            self.proposed = proposal.cells
        self.prices = PricesForm(self.seasons, catalogue.sellable_types, stored, self.proposed)
        sent = request.POST if request.POST.get("action") == "dates" else None
        self.dates = DatesForm(sent, periods=self.periods, weekend=self.weekend)

    @property
    def address(self) -> str:
        return f"{reverse('seasons')}?year={self.year}&plan={self.plan.pk if self.plan else ''}"

    def context(self) -> dict[str, Any]:
        catalogue = self.catalogue
        departures = departures_of(self.hotel, self.grid, self.year, self.plan) if self.plan else []
        departed = Counter(
            (each.season, each.room_type.pk, str(night.weekday()) in self.weekend)
            for each in departures
            for night in each.cells
        )
        clashing = overlaps(self.grid.periods)
        return {
            "sheet": self,
            "year": self.year,
            "plan": self.plan,
            "plans": plans_with_own_prices(catalogue),
            "derived": [
                plan for plan in catalogue.plans.values() if self.plan and plan.parent_id == self.plan.pk
            ],
            "board": self.plan and included_board(self.plan, catalogue),
            "types": catalogue.sellable_types,
            "weekday_rows": self._rows(departed, is_weekend=False),
            "weekend_rows": self._rows(departed, is_weekend=True),
            "weekend_names": [WEEKDAYS[int(weekday)] for weekday in self.weekend],
            "weekday_names": [name for day, name in enumerate(WEEKDAYS) if str(day) not in self.weekend],
            "months": self._months(),
            "gaps": gaps(catalogue, self.year, self.hotel.business_date),
            "overlaps": [each for each in clashing if each[0] in self.periods or each[1] in self.periods],
            "departures": departures[:_MOST_DEPARTURES],
            "more_departures": len(departures[_MOST_DEPARTURES:]),
            "departed": departed.total(),
            "has_year_before": bool(periods_of(self.grid.periods, self.year - 1)),
            "languages": LANGUAGES,
            "trail": audit.trail(grid_of(self.year))[:8],
        }

    def _rows(self, departed: Counter[tuple[str, int, bool]], *, is_weekend: bool) -> list[dict[str, Any]]:
        return [
            {
                "season": season,
                "colour": index % _COLOURS,
                "inputs": [
                    (each, departed[season.name, each.room_type.pk, is_weekend])
                    for each in self.prices.row(season.name, is_weekend=is_weekend)
                ],
            }
            for index, season in enumerate(self.seasons)
        ]

    def _months(self) -> list[dict[str, Any]]:
        """The year at a glance."""
        periods = [period for season in self.seasons for period in season.periods]
        months = groupby(nights_of_year(periods, self.year), key=lambda night: night.replace(day=1))
        own = periods_by_night(periods)
        return [
            {"first": month, "nights": [self._look(night, own.get(night)) for night in nights]}
            for month, nights in months
        ]

    def _look(self, night: date, period: Season | None) -> tuple[str, str]:
        """A class of the stylesheet, and what it means."""
        if self.catalogue.rooms and not self.catalogue.open_rooms(night):
            return "closed", "Closed"
        if period:
            names = [season.name for season in self.seasons]
            return f"season-{names.index(period.name) % _COLOURS}", period.name
        if period := season_on(self.grid.periods, night):
            return "other-year", f"{period} of {period.price_year}"
        return "", "No season"
