"""The cancellation and deposit terms that a stay was booked with."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal

import msgspec

from reservations.models import RatePlan, Stay
from reservations.pricing.quote import ZERO, PricedNight, Quote, price_with_tax
from resort_core.dates import short
from resort_core.money import format_money, round_money, share_out
from resort_core.text import plain_number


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

    def describe(self, today: date, arrival: date, quote: Quote) -> list[str]:
        sentences = self._describe_cancelling(today, arrival, quote)
        if self.early_percent is None and Decimal(self.fee_percent) and len(quote.nights) > 1:
            # "The same" would point at the carried fee, which is not for leaving early.
            share = f"{self.fee_percent}%" if self.carried else "the same"
            sentences.append(f"Leaving early costs {share} for the nights given up.")
        elif Decimal(self.early_percent or 0) and len(quote.nights) > 1:
            sentences.append(f"Leaving early costs {self.early_percent}% of the nights given up.")
        if deposit := self.deposit(arrival, quote):
            due, amount = deposit
            sentences.append(f"A deposit of {format_money(amount, quote.currency)} is due by {short(due)}.")
        return sentences

    def _describe_cancelling(self, today: date, arrival: date, quote: Quote) -> list[str]:
        carried = self.carried_fee(quote)
        as_before = (
            f"Cancelling costs {format_money(carried, quote.currency)}, as before the stay was changed."
        )
        if carried and carried == self.fee(quote):
            return [as_before]
        if not Decimal(self.fee_percent):
            return []
        named_shares = {0: "the stay", 1: "the first night"}
        share = named_shares.get(self.fee_nights, f"the first {self.fee_nights} nights")
        fee = f"{format_money(self.fee(quote), quote.currency)} ({self.fee_percent}% of {share})"
        if not self._is_free(today, arrival):
            return [f"Cancelling costs {fee}."]
        last_day = short(arrival - timedelta(self.free_days or 0))
        if carried:
            return [as_before, f"After {last_day} it costs {fee}."]
        return [f"Free to cancel until {last_day}, then {fee}."]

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
