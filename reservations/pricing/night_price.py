"""What a party pays for a night at a rate, before discounts and rounding. Portals are told the same."""

from collections.abc import Sequence
from decimal import Decimal

from reservations.pricing.booked_setup import Conditions
from reservations.pricing.child_and_per_person_prices import price_for_party
from reservations.pricing.quote import ZERO


def is_single(shares: Sequence[Decimal], max_guests: int) -> bool:
    """One guest in a room for several."""
    return len(shares) == 1 and max_guests > 1


def package_price(
    rate: Decimal, shares: Sequence[Decimal], conditions: Conditions, *, max_guests: int
) -> Decimal:
    """The lodging and its included board, with the single supplement."""
    price = price_for_party(
        rate,
        shares,
        per_person=conditions.per_person,
        included_guests=conditions.included_guests,
        extra_guest=conditions.extra_guest,
    )
    return max(price + conditions.single_supplement, ZERO) if is_single(shares, max_guests) else price


def board_supplement(board: str, shares: Sequence[Decimal], conditions: Conditions) -> Decimal:
    """Another board than the included one costs the difference."""
    prices = conditions.board_prices
    difference = prices.get(board, ZERO) - prices.get(conditions.included_board, ZERO)
    return max(difference * sum(shares), ZERO)
