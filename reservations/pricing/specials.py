"""The specials that a stay was promised, and what they do to its nights. `Conditions` holds them."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from functools import cached_property

import msgspec

from reservations.models import RatePlan, Special
from reservations.pricing.best_special import Candidates, SpecialNight, factor_of
from reservations.pricing.stay_request import StayRequest
from resort_core.dates import nights_between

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


class Specials(msgspec.Struct, frozen=True, omit_defaults=True, dict=True):
    """The stored names of the fields must stay readable."""

    # Also those that the stay is too short or too long for, since its dates may change.
    promised: tuple[PromisedSpecial, ...] = ()
    # Under a code, also the nights without a special, which may yet get a surcharge.
    applied: tuple[SpecialNight, ...] = ()
    # The arrival and departure that it had, if it was shortened and allowed to keep its specials.
    counts_as: tuple[date, date] | None = None

    @cached_property
    def by_night(self) -> dict[date, SpecialNight]:
        return {row.night: row for row in self.applied}

    def factor(self, day: date) -> Decimal:
        """By which that night's price is multiplied."""
        row = self.by_night.get(day)
        return factor_of(row.shares if row else ())

    def counted_nights(self, stay_request: StayRequest) -> list[date]:
        """Those by which the stay qualifies."""
        if not self.counts_as:
            return stay_request.nights
        arrival, departure = self.counts_as
        if arrival <= stay_request.arrival and stay_request.departure <= departure:
            return nights_between(arrival, departure)
        as_long = stay_request.arrival + (departure - arrival)
        return nights_between(stay_request.arrival, max(stay_request.departure, as_long))

    def on_offer(self, stay_request: StayRequest) -> Candidates:
        """Each special that the stay qualifies for, with its percentage on each of the stay's nights."""
        counted = self.counted_nights(stay_request)
        found: Candidates = {}
        for special in self.promised:
            sign = 1 if special.is_surcharge else -1
            for day, percent in special.percent_by_night(counted).items():
                if stay_request.arrival <= day < stay_request.departure:
                    found.setdefault((special.id, special.is_surcharge), {})[day] = sign * percent
        return found

    def is_dearer_when_shorter(self, nights: int) -> bool:
        """Whether the nights that remain of a stay of so many could cost more."""
        had = {share.special_id for row in self.applied for share in row.shares}
        for special in self.promised:
            if special.is_surcharge and (special.max_stay or 0) < nights:
                return True
            # With one free night in each run, no guest leaves after a night that then has to be paid.
            has_free_run = (special.nights or 0) - (special.paid_nights or 0) > 1
            if special.id in had and ((special.min_stay or 1) > 1 or has_free_run):
                return True
        return False

    def name_of(self, special_id: int) -> str:
        return next(special.name for special in self.promised if special.id == special_id)


NO_SPECIALS = Specials()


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
