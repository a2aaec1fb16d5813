"""The cancellation and deposit terms that a stay was booked with."""

from dataclasses import asdict, dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from reservations.models import RatePlan
from reservations.pricing.quote import ZERO, Quote
from resort.core.days import short
from resort.core.money import format_money, round_money
from resort.core.text import plain_number


@dataclass(frozen=True)
class Terms:
    """A copy of the plan's policies, so that changing a policy changes no promise."""

    free_days: int | None = None
    fee_percent: str = "0"
    fee_nights: int = 0
    deposit_percent: str = "0"
    deposit_due: str = ""

    @classmethod
    def of(cls, plan: RatePlan | None, today: date) -> "Terms":
        values: dict[str, Any] = {}
        if plan and (policy := plan.cancellation):
            values |= {"free_days": policy.free_days, "fee_nights": policy.fee_nights}
            values["fee_percent"] = plain_number(policy.fee_percent)
        if plan and plan.deposit:
            values["deposit_percent"] = plain_number(plan.deposit.percent)
            values["deposit_due"] = (today + timedelta(plan.deposit.due_days)).isoformat()
        return cls(**values)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def fee(self, quote: Quote) -> Decimal:
        """Once cancelling is no longer free, and for a no-show. Extras and city tax are not counted."""
        nights = quote.nights[: self.fee_nights or None]
        gross = Quote(
            [night._replace(city_tax=ZERO) for night in nights], [], quote.guests, quote.currency
        ).total
        return round_money(gross * Decimal(self.fee_percent) / 100, quote.currency)

    def fee_on(self, day: date, arrival: date, quote: Quote) -> Decimal:
        is_free = self.free_days is not None and (arrival - day).days >= self.free_days
        return ZERO if is_free else self.fee(quote)

    def describe(self, today: date, arrival: date, quote: Quote) -> list[str]:
        sentences = []
        if Decimal(self.fee_percent):
            share = {0: "the stay", 1: "the first night"}.get(
                self.fee_nights, f"the first {self.fee_nights} nights"
            )
            fee = f"{format_money(self.fee(quote), quote.currency)} ({self.fee_percent}% of {share})"
            if self.free_days is None or (arrival - today).days < self.free_days:
                sentences.append(f"Cancelling costs {fee}.")
            else:
                sentences.append(
                    f"Free to cancel until {short(arrival - timedelta(self.free_days))}, then {fee}."
                )
        if Decimal(self.deposit_percent):
            deposit = format_money(quote.total * Decimal(self.deposit_percent) / 100, quote.currency)
            sentences.append(
                f"A deposit of {deposit} is due by "
                f"{short(min(date.fromisoformat(self.deposit_due), arrival))}."
            )
        return sentences
