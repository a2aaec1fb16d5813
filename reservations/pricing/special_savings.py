"""Which specials are in a stay's price, and what each has saved or added."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from itertools import chain
from typing import NamedTuple

from reservations.models import Stay
from reservations.pricing.best_special import Shares, SpecialNight
from reservations.pricing.booked_setup import Conditions
from reservations.pricing.lesser_boards import (
    LesserBoards,
    less_meals_not_had,
    lesser_boards_of,
    with_full_board,
)
from reservations.pricing.quote import PricedNight, Quote, price_with_tax
from reservations.pricing.specials import Specials
from reservations.pricing.stay_request import StayRequest
from resort_core.money import round_money


class SpecialInPrice(NamedTuple):
    id: int
    name: str
    # On lodging and board, with their tax. Below zero for a saving.
    amount: Decimal

    @property
    def is_surcharge(self) -> bool:
        return self.amount > 0

    @property
    def size(self) -> Decimal:
        return abs(self.amount)


def specials_of_stay(stay: Stay, quote: Quote) -> list[SpecialInPrice]:
    specials = Conditions.of_stay(stay).specials
    if not specials.applied:
        return []
    return specials_in(quote, specials, StayRequest.of(stay), lesser_boards_of(stay))


def added_up(rooms: Iterable[list[SpecialInPrice]]) -> list[SpecialInPrice]:
    amounts: dict[tuple[int, str], Decimal] = defaultdict(Decimal)
    for special in chain.from_iterable(rooms):
        amounts[special.id, special.name] += special.amount
    return [SpecialInPrice(pk, name, amount) for (pk, name), amount in amounts.items()]


def specials_in(
    quote: Quote, specials: Specials, stay_request: StayRequest, lesser: LesserBoards
) -> list[SpecialInPrice]:
    """Without a discount that the stay has become too short for: that is taken back on the bill."""
    if not specials.applied:
        return []
    still_met = specials.on_offer(stay_request)
    nights = {night.date: night for night in quote.nights}
    rows: dict[tuple[bool, int], list[SpecialNight]] = defaultdict(list)
    for row in specials.applied:
        for special_id, percent in row.shares:
            if row.night in nights and (percent > 0 or (special_id, False) in still_met):
                rows[percent > 0, special_id].append(row)
    found = []
    # The discount was applied last, so it is the first to be taken out again.
    total = price_with_tax(nights.values(), quote.currency)
    for (is_surcharge, special_id), own_rows in sorted(rows.items()):
        for row in own_rows:
            rest = () if is_surcharge else row.shares[:-1]
            nights[row.night] = priced_with(nights[row.night], row, rest, lesser, quote.currency)
        without = price_with_tax(nights.values(), quote.currency)
        if total != without:
            found.append(SpecialInPrice(special_id, specials.name_of(special_id), total - without))
        total = without
    return found


def special_nights(quote: Quote, specials: Specials, lesser: LesserBoards) -> dict[date, SpecialNight]:
    """A row for each night, whether it has a special or not."""
    nights = with_full_board(quote, lesser, date.min).nights
    plain = {night.date: SpecialNight(night.date, (), night.price, night.board_price) for night in nights}
    return plain | specials.by_night


def priced_with(
    night: PricedNight, row: SpecialNight, shares: Shares, lesser: LesserBoards, currency: str
) -> PricedNight:
    """The night with those shares in place of its own."""
    price = round_money(row.price_with(shares), currency)
    with_board = night._replace(price=price, board_price=round_money(row.board_in(price), currency))
    return less_meals_not_had(with_board, lesser, currency)
