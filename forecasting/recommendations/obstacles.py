"""Whether open recommendations can still be accepted. The calendar, bounds or locks may have changed."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cached_property

from forecasting.methods.prices.bounds import Cell, breaches
from forecasting.models import Recommendation
from forecasting.recommendations.selection import Obstacle, Selection, open_ones, span_of
from forecasting.recommendations.settings import price_settings, priced_plan
from reservations.catalogue import catalogue_of
from reservations.models import RatePlan
from reservations.pricing.rate_calendar import RateCalendar
from resort_core.models import Property


class Check:
    """Of at least one recommendation, as if all that pass were accepted together."""

    def __init__(self, hotel: Property, recommendations: Sequence[Recommendation]) -> None:
        self._catalogue = catalogue = catalogue_of(hotel)
        nights = span_of(recommendations)
        self.calendar = RateCalendar(nights.first, nights.last, hotel.currency)
        self.plan = priced_plan(catalogue)
        self._places = {kind.pk: place for place, kind in enumerate(catalogue.sellable_types)}
        self.settings = price_settings(list(self._places))
        self._today = hotel.business_date
        # By the recommendation's id.
        self.obstacles: dict[int, Obstacle] = {}

        prices_by_night = defaultdict(list)
        for each in recommendations:
            if obstacle := self._by_itself(each):
                self.obstacles[each.pk] = obstacle
            elif each.kind == each.Kind.PRICE:
                prices_by_night[each.night].append(each)
        for night, prices in prices_by_night.items():
            self._check_bounds(night, prices)
        self.passed = [each for each in recommendations if each.pk not in self.obstacles]

    @cached_property
    def listed(self) -> RateCalendar:
        return self.calendar.as_listed()

    def _by_itself(self, each: Recommendation) -> Obstacle | None:
        if each.night < self._today:
            return Obstacle.OVER
        if each.night.toordinal() in self.settings.bounds.locked_nights:
            return Obstacle.LOCKED
        if not self.plan or self.plan.pk != each.run.plan_id or each.room_type_id not in self._places:
            return Obstacle.CHANGED
        key = (each.room_type_id, each.night)
        if self._catalogue.closure(*key) or self.calendar.binding(None, *key).stop_sell:
            return Obstacle.CLOSED
        if each.kind == each.Kind.MIN_STAY:
            return self._of_min_stay(each, self.plan)
        price = self.calendar.rate(self.plan, *key)
        return None if price and price == each.price_now else Obstacle.CHANGED

    def _of_min_stay(self, each: Recommendation, plan: RatePlan) -> Obstacle | None:
        now = self.calendar.binding(plan, each.room_type_id, each.night)
        listed = self.listed.binding(plan, each.room_type_id, each.night)
        # No minimum and a minimum of one night are the same.
        if max(now.min_stay, 1) != max(int(each.before), 1) or max(int(each.proposed), 1) < listed.min_stay:
            return Obstacle.CHANGED
        longest = max(self.settings.longest_min_stay, now.min_stay)
        if each.proposed > min(longest, now.max_stay or longest):
            return Obstacle.TOO_LONG
        return None

    def _check_bounds(self, night: date, prices: list[Recommendation]) -> None:
        assert self.plan
        cells = {}
        for type_id, place in self._places.items():
            cell = self.calendar.cell(self.plan.pk, type_id, night)
            if cell.price:
                cells[place] = Cell(cell.price, cell.list_price or cell.price)
        by_place = {self._places[each.room_type_id]: each for each in prices}
        new = {place: each.proposed for place, each in by_place.items()}
        # A price that stays as it is may put another out of order.
        while found := breaches(self.settings.bounds, night.toordinal(), cells, new):
            for place, breach in found.items():
                self.obstacles[by_place[place].pk] = Obstacle(breach)
                del new[place]


def open_list(hotel: Property) -> tuple[list[Recommendation], dict[int, Obstacle]]:
    """The latest list: those that can be accepted now, and why each of the others cannot."""
    recommendations, _ = open_ones(Selection(first=hotel.business_date))
    if not recommendations:
        return [], {}
    check = Check(hotel, recommendations)
    return check.passed, check.obstacles
