"""How specials combine: each night's highest surcharge, and the one reduction that saves most."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from reservations.pricing.quote import ZERO

# By a special's id and whether it is a surcharge, its percentage on each night.
Candidates = dict[tuple[int, bool], dict[date, Decimal]]


class Share(NamedTuple):
    """What one special does to one night."""

    special_id: int
    # Below zero for a discount.
    percent: Decimal


# A surcharge, a discount, or both in that order.
Shares = tuple[Share, ...]


def factor_of(shares: Sequence[Share]) -> Decimal:
    factor = Decimal(1)
    for share in shares:
        factor = factor * (100 + share.percent) / 100
    return factor


class SpecialNight(NamedTuple):
    """A night's specials, and what is needed to price it with others. Stays store these as rows."""

    night: date
    shares: Shares
    # What the night would cost without them, after the code and the desk's discount, with its full board.
    plain_price: Decimal
    plain_board_price: Decimal
    # What the code has taken off that price.
    code_percent: Decimal = ZERO
    code_amount: Decimal = ZERO

    def price_with(self, shares: Shares) -> Decimal:
        """Not rounded. A code's amount comes off after the specials."""
        return max((self.plain_price + self.code_amount) * factor_of(shares) - self.code_amount, ZERO)

    def board_in(self, price: Decimal) -> Decimal:
        return price * self.plain_board_price / self.plain_price if self.plain_price else ZERO

    def without_code(self) -> "SpecialNight":
        if self.code_percent == 100:
            return self
        price = (self.plain_price + self.code_amount) * 100 / (100 - self.code_percent)
        return SpecialNight(self.night, self.shares, price, self.board_in(price))


def best_shares(
    candidates: Candidates, nights: Mapping[date, SpecialNight], slept: Collection[date]
) -> dict[date, Shares]:
    """Nights that were slept cannot become cheaper, so a discount that they have comes first."""
    shares: dict[date, Shares] = {}
    discounts = {}
    for (special_id, is_surcharge), percents in candidates.items():
        if not is_surcharge:
            discounts[special_id] = percents
            continue
        for day, percent in percents.items():
            if day not in shares or percent > shares[day][0].percent:
                shares[day] = (Share(special_id, percent),)
    had = {share.special_id for day in slept for share in nights[day].shares}
    undiscounted = {day for day in slept if all(share.percent > 0 for share in nights[day].shares)}

    def with_discount(special_id: int) -> dict[date, Shares]:
        percents = discounts[special_id].items()
        return {day: (*shares.get(day, ()), Share(special_id, percent)) for day, percent in percents}

    def merit(special_id: int) -> tuple[bool, Decimal, Decimal, int]:
        savings = {
            day: nights[day].price_with(both[:-1]) - nights[day].price_with(both)
            for day, both in with_discount(special_id).items()
            if day in nights
        }
        still_to_be_had = sum((savings[day] for day in savings.keys() - undiscounted), ZERO)
        return special_id in had, still_to_be_had, sum(savings.values(), ZERO), -special_id

    return shares | with_discount(max(discounts, key=merit)) if discounts else shares
