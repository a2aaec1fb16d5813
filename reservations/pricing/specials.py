"""The specials that a stay was promised, and what they do to its nights. `Conditions` holds them."""

from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

import msgspec

from reservations.models import RatePlan, Special
from reservations.pricing.stay_request import StayRequest
from resort_core.dates import nights_between

ONE = Decimal(1)
_FREE = Decimal(100)


class PromisedSpecial(msgspec.Struct, frozen=True, omit_defaults=True):
    """A copy of a special's terms. Its plans, types and days to book were judged when it was promised."""

    id: int
    name: str
    kind: str
    # The nights that it was promised for.
    covered: tuple[date, ...]
    percent: Decimal | None = None
    nights: int | None = None
    paid_nights: int | None = None
    min_stay: int | None = None
    max_stay: int | None = None

    @classmethod
    def of(cls, special: Special, covered: tuple[date, ...] = ()) -> "PromisedSpecial":
        return cls(
            special.pk,
            special.name,
            special.kind,
            covered,
            special.percent,
            special.nights,
            special.paid_nights,
            special.min_stay,
            special.max_stay,
        )

    @property
    def is_surcharge(self) -> bool:
        return self.kind == Special.Kind.SHORT_STAY

    @property
    def terms(self) -> tuple[object, ...]:
        return self.id, self.kind, self.percent, self.nights, self.paid_nights, self.min_stay, self.max_stay

    def percent_by_night(self, days: Sequence[date]) -> dict[date, Decimal]:
        """For a stay with those nights. Empty if it does not qualify."""
        if not (self.min_stay or 1) <= len(days) <= (self.max_stay or len(days)):
            return {}
        covered = sorted(set(days).intersection(self.covered))
        if self.percent:
            return dict.fromkeys(covered, self.percent)
        assert self.nights and self.paid_nights
        # The last nights of each full run are the free ones, so a longer stay changes no earlier night.
        in_full_runs = covered[: len(covered) - len(covered) % self.nights]
        return {
            day: _FREE for place, day in enumerate(in_full_runs) if place % self.nights >= self.paid_nights
        }


class Share(NamedTuple):
    """What one special does to one night."""

    special_id: int
    # Below zero for a discount.
    percent: Decimal


class SpecialNight(NamedTuple):
    night: date
    # A surcharge, a discount, or both in that order.
    shares: tuple[Share, ...]
    # What the night would cost without them, after the code and the desk's discount.
    plain_price: Decimal
    plain_board_price: Decimal
    code_percent: Decimal = Decimal(0)


class Specials(msgspec.Struct, frozen=True, omit_defaults=True, dict=True):
    """The stored names of the fields must stay readable."""

    # Also those that the stay is too short or too long for, since its dates may change.
    promised: tuple[PromisedSpecial, ...] = ()
    applied: tuple[SpecialNight, ...] = ()
    # The arrival and departure that it had, if it was shortened and allowed to keep its specials.
    counts_as: tuple[date, date] | None = None

    @cached_property
    def by_night(self) -> dict[date, SpecialNight]:
        return {row.night: row for row in self.applied}

    def factor(self, day: date) -> Decimal:
        """By which that night's price is multiplied."""
        row = self.by_night.get(day)
        return factor_of(row.shares) if row else ONE

    def counted_nights(self, stay_request: StayRequest) -> list[date]:
        """Those by which the stay qualifies."""
        if not self.counts_as:
            return stay_request.nights
        arrival, departure = self.counts_as
        if arrival <= stay_request.arrival and stay_request.departure <= departure:
            return nights_between(arrival, departure)
        as_long = stay_request.arrival + (departure - arrival)
        return nights_between(stay_request.arrival, max(stay_request.departure, as_long))

    def on_offer(self, stay_request: StayRequest) -> "Candidates":
        """Each special that the stay qualifies for, with its percentage on each of the stay's nights."""
        counted = self.counted_nights(stay_request)
        found: Candidates = {}
        for special in self.promised:
            sign = 1 if special.is_surcharge else -1
            for day, percent in special.percent_by_night(counted).items():
                if stay_request.arrival <= day < stay_request.departure:
                    found.setdefault((special.id, special.is_surcharge), {})[day] = sign * percent
        return found

    def name_of(self, special_id: int) -> str:
        return next(special.name for special in self.promised if special.id == special_id)


NO_SPECIALS = Specials()
# By a special's id, and whether it is a surcharge.
Candidates = dict[tuple[int, bool], dict[date, Decimal]]


def factor_of(shares: Sequence[Share]) -> Decimal:
    factor = ONE
    for share in shares:
        factor = factor * (100 + share.percent) / 100
    return factor


def best_shares(
    candidates: Candidates, prices: Mapping[date, Decimal], slept: Sequence[SpecialNight]
) -> dict[date, tuple[Share, ...]]:
    """Each night gets its highest surcharge, and the stay gets the one discount that saves most.

    A discount that guests have slept a night with comes first, because that night's price cannot change.
    """
    shares: dict[date, tuple[Share, ...]] = {}
    discounts = {}
    for (special_id, is_surcharge), percents in candidates.items():
        if not is_surcharge:
            discounts[special_id] = percents
            continue
        for day, percent in percents.items():
            if day not in shares or percent > shares[day][0].percent:
                shares[day] = (Share(special_id, percent),)
    had = {share.special_id for row in slept for share in row.shares}

    def merit(special_id: int) -> tuple[bool, Decimal, int]:
        percents = discounts[special_id].items()
        cuts = (prices[day] * factor_of(shares.get(day, ())) * percent for day, percent in percents)
        return special_id in had, -sum(cuts, Decimal(0)), -special_id

    if discounts:
        best = max(discounts, key=merit)
        for day, percent in discounts[best].items():
            shares[day] = (*shares.get(day, ()), Share(best, percent))
    return shares


def is_for_plan(special: Special, plan: RatePlan | None) -> bool:
    if plan is None or plan.company_id:
        return False
    return not special.plans or plan.pk in special.plans


def is_bookable(special: Special, stay_request: StayRequest, plan: RatePlan | None, today: date) -> bool:
    """Whatever the stay's length and nights."""
    is_for_type = not special.room_types or stay_request.room_type_id in special.room_types
    if not (special.is_active and is_for_type and is_for_plan(special, plan)):
        return False
    days_ahead = (stay_request.arrival - today).days
    if special.kind == Special.Kind.EARLY_BOOKING:
        return days_ahead >= (special.days_ahead or 0) and today <= (special.book_by or date.max)
    return special.kind != Special.Kind.LAST_MINUTE or days_ahead <= (special.days_ahead or 0)
