"""The cancellation and deposit terms that a stay was booked with."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

import msgspec

from reservations.models import RatePlan, Stay
from reservations.pricing.quote import ZERO, PricedNight, Quote, price_with_tax
from resort_core.money import round_money, share_out
from resort_core.text import plain_number


class Cancelling(NamedTuple):
    """What there is to say about cancelling on one day. With neither fee, it is free for good."""

    # From before the stay was moved. It is what cancelling costs until the policy's fee applies.
    carried: Decimal = ZERO
    # The policy's, unless it adds nothing to that.
    fee: Decimal | None = None
    # The last day without the policy's fee. None: it applies already.
    after: date | None = None
    percent: Decimal = ZERO
    # The nights that the percentage is of. 0: the whole stay.
    first_nights: int = 0


class LeavingEarly(NamedTuple):
    # Of the nights given up.
    percent: Decimal
    is_as_cancelling: bool


@dataclass(frozen=True)
class Terms:
    """A copy of the plan's policies, so that changing a policy changes no promise.

    `Stay.terms` holds them. Percentages and amounts are plain numbers in text, and dates are in ISO format.
    """

    free_days: int | None = None
    fee_percent: str = "0"
    fee_nights: int = 0
    # Of the nights given up. None: they cost what cancelling them would.
    early_percent: str | None = None
    deposit_percent: str = "0"
    deposit_due: str = ""
    # What cancelling cost, night by night, when the stay was moved. It costs no less afterwards.
    carried: tuple[str, ...] = ()
    # What changes of tax have added to the total since it was booked. The deposit does not grow with it.
    later_taxes: str = ""

    @classmethod
    def of(cls, plan: RatePlan | None, today: date) -> "Terms":
        terms = cls()
        if plan and plan.cancellation:
            policy = plan.cancellation
            terms = cls(
                free_days=policy.free_days,
                fee_percent=plain_number(policy.fee_percent),
                fee_nights=policy.fee_nights,
                early_percent=None if policy.early_percent is None else plain_number(policy.early_percent),
            )
        if plan and plan.deposit:
            due = today + timedelta(plan.deposit.due_days)
            percent = plain_number(plan.deposit.percent)
            terms = replace(terms, deposit_percent=percent, deposit_due=due.isoformat())
        return terms

    @classmethod
    def of_stay(cls, stay: Stay) -> "Terms":
        """An imported stay has none, and so is free to cancel."""
        return msgspec.convert(stay.terms or {}, cls)

    def carrying(self, fees: Sequence[Decimal]) -> "Terms":
        return replace(self, carried=tuple(map(plain_number, fees)))

    def with_later_taxes(self, added: Decimal) -> "Terms":
        return replace(self, later_taxes=plain_number(Decimal(self.later_taxes or 0) + added))

    def with_deposit_later(self, by: timedelta) -> "Terms":
        if not self.deposit_due:
            return self
        return replace(self, deposit_due=(date.fromisoformat(self.deposit_due) + by).isoformat())

    def carried_fee(self, quote: Quote) -> Decimal:
        return sum(self._carried_by_night(quote).values(), ZERO)

    def fee(self, quote: Quote) -> Decimal:
        """Once cancelling is no longer free, and for a no-show. Extras and city tax are not counted."""
        by_policy = _share_of(self._counted(quote.nights), self.fee_percent, quote.currency)
        return max(by_policy, self.carried_fee(quote))

    def early_departure_fees(self, unused: Sequence[PricedNight], currency: str) -> dict[date, Decimal]:
        """For each night that guests in the house give up."""
        if self.early_percent is None:
            unused = self._counted(unused)
        return _by_night(unused, self.early_percent or self.fee_percent, currency)

    def deposit(self, arrival: date, quote: Quote) -> tuple[date, Decimal] | None:
        """When it is due, and how much."""
        later_taxes = max(Decimal(self.later_taxes or 0), ZERO)
        booked = max(quote.total - later_taxes, ZERO)
        amount = round_money(booked * Decimal(self.deposit_percent) / 100, quote.currency)
        return (min(date.fromisoformat(self.deposit_due), arrival), amount) if amount else None

    def fee_on(self, day: date, arrival: date, quote: Quote) -> Decimal:
        return self.carried_fee(quote) if self._is_free(day, arrival) else self.fee(quote)

    def fees_by_night(self, day: date, arrival: date, quote: Quote) -> dict[date, Decimal]:
        """The fee of that day, shared out over the nights that it is for."""
        if self.fee_on(day, arrival, quote) == self.carried_fee(quote):
            return self._carried_by_night(quote)
        return _by_night(self._counted(quote.nights), self.fee_percent, quote.currency)

    def cancelling(self, today: date, arrival: date, quote: Quote) -> Cancelling:
        carried = self.carried_fee(quote)
        fee = self.fee(quote)
        percent = Decimal(self.fee_percent)
        if not percent or (carried and carried == fee):
            return Cancelling(carried=carried)
        first_nights = self.fee_nights if self.fee_nights < len(quote.nights) else 0
        if not self._is_free(today, arrival):
            return Cancelling(ZERO, fee, None, percent, first_nights)
        return Cancelling(carried, fee, arrival - timedelta(self.free_days or 0), percent, first_nights)

    def leaving_early(self, quote: Quote) -> LeavingEarly | None:
        """None where it is free, or there is no night to give up."""
        percent = Decimal(self.early_percent or self.fee_percent)
        if not percent or len(quote.nights) < 2:
            return None
        # A carried fee is for cancelling alone.
        return LeavingEarly(percent, is_as_cancelling=self.early_percent is None and not self.carried)

    def _counted(self, nights: Sequence[PricedNight]) -> Sequence[PricedNight]:
        """Those that the policy's fee is for."""
        return nights[: self.fee_nights] if self.fee_nights else nights

    def _is_free(self, day: date, arrival: date) -> bool:
        """By the policy."""
        return self.free_days is not None and (arrival - day).days >= self.free_days

    def _carried_by_night(self, quote: Quote) -> dict[date, Decimal]:
        return {night.date: Decimal(fee) for night, fee in zip(quote.nights, self.carried, strict=False)}


def _share_of(nights: Sequence[PricedNight], percent: str, currency: str) -> Decimal:
    return round_money(price_with_tax(nights, currency) * Decimal(percent) / 100, currency)


def _by_night(nights: Sequence[PricedNight], percent: str, currency: str) -> dict[date, Decimal]:
    shares = share_out(_share_of(nights, percent, currency), [night.price for night in nights], currency)
    return {night.date: share for night, share in zip(nights, shares, strict=True) if share}
