"""A board that is taken off for a night, or down to a lesser one, and what is credited for it.

The credit is the last step of a night's price. The stay stores it, so that it can be put back to the cent.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

import msgspec

from reservations.catalogue import Catalogue
from reservations.models import Stay
from reservations.models.rates import MEALS
from reservations.pricing.booked_setup import Conditions
from reservations.pricing.child_and_per_person_prices import total_share
from reservations.pricing.night_price import listed_board
from reservations.pricing.quote import ZERO, PricedNight, Quote
from reservations.pricing.stay_request import StayRequest
from resort_core.money import round_money

NO_BOARD = ""


class LesserBoard(NamedTuple):
    """As `Stay.lesser_boards` holds them."""

    night: date
    board: str
    credit: Decimal = ZERO
    # Whether what remains of the board's price is that of the lesser board, so that the bill names that one.
    is_fully_credited: bool = False
    # The credit's part of the board's price, which is also known for a night that is free.
    part: Decimal = ZERO


LesserBoards = Mapping[date, LesserBoard]


def read_lesser_boards(stored: Any) -> dict[date, LesserBoard]:
    return {row.night: row for row in msgspec.convert(stored, list[LesserBoard])} if stored else {}


def stored_lesser_boards(lesser: LesserBoards) -> Any:
    return msgspec.to_builtins(sorted(lesser.values())) or None


def lesser_boards_of(stay: Stay) -> dict[date, LesserBoard]:
    """Without the nights that an early check-out gave up."""
    stored = read_lesser_boards(stay.lesser_boards)
    return {night: row for night, row in stored.items() if night < stay.departure}


def board_on(stay: Stay, night: date) -> str:
    lesser = lesser_boards_of(stay).get(night)
    return lesser.board if lesser else stay.board


def billed_board(stay: Stay, night: date) -> str:
    """The code of the board that the night's line on the bill is named after."""
    lesser = lesser_boards_of(stay).get(night)
    return lesser.board if lesser and lesser.is_fully_credited else stay.board


def boards_below(code: str, conditions: Conditions, catalogue: Catalogue) -> list[str]:
    """Those that cost no more and have fewer meals, or the same meals for less. The richest comes first."""
    prices = Conditions.of(None, catalogue).board_prices | conditions.board_prices
    meals = _meals_of(code, catalogue)
    price = prices.get(code, ZERO)
    below = []
    for other, other_price in sorted(prices.items(), key=lambda item: item[1], reverse=True):
        other_meals = _meals_of(other, catalogue)
        is_no_more = other_meals <= meals and other_price <= price
        if other_meals and is_no_more and (other_meals, other_price) != (meals, price):
            below.append(other)
    return [*below, NO_BOARD] if meals or price else []


def _meals_of(code: str, catalogue: Catalogue) -> set[str]:
    return {meal for meal in MEALS if getattr(catalogue.boards.get(code), meal, False)}


def has_final_price(night: PricedNight, stay_request: StayRequest, conditions: Conditions) -> bool:
    """An agreed total, a portal's price and an imported one do not say what they charge for a meal."""
    return not night.has_taxes or bool(conditions.total_by_night and stay_request.nightly_price is not None)


def with_full_board(quote: Quote, lesser: LesserBoards, since: date) -> Quote:
    """The nights from `since` on, at the price that they had before their credit."""
    credits = {night: -row.credit for night, row in lesser.items() if night >= since}
    return _credited(quote, credits)


def with_lesser_boards(
    quote: Quote, stay_request: StayRequest, conditions: Conditions, boards: Mapping[date, str]
) -> tuple[Quote, dict[date, LesserBoard]]:
    """`boards` has the board that is left on some nights, which `quote` has at their full price."""
    lesser = {
        night.date: _lesser(night, boards[night.date], stay_request, conditions, quote.currency)
        for night in quote.nights
        if night.date in boards
    }
    return _credited(quote, {night: row.credit for night, row in lesser.items()}), lesser


def less_meals_not_had(night: PricedNight, lesser: LesserBoards, currency: str) -> PricedNight:
    """For a night that was priced again with its full board, to compare it with what it costs."""
    if night.date not in lesser:
        return night
    return _less(night, round_money(night.board_price * lesser[night.date].part, currency))


def carried_lesser_boards(
    had: LesserBoards, stay_request: StayRequest, offered: Sequence[str], since: date
) -> tuple[dict[date, LesserBoard], dict[date, str]]:
    """After a change: the past nights as they stand, and the boards of the others that still make sense."""
    remaining = [had[night] for night in stay_request.nights if night in had]
    past = {row.night: row for row in remaining if row.night < since}
    return past, {row.night: row.board for row in remaining if row.night >= since and row.board in offered}


def _lesser(
    night: PricedNight, board: str, stay_request: StayRequest, conditions: Conditions, currency: str
) -> LesserBoard:
    payers = conditions.payers(stay_request.adults, stay_request.child_ages, night.date)
    listed = listed_board(stay_request.board, payers, conditions)
    if not listed or has_final_price(night, stay_request, conditions):
        return LesserBoard(night.date, board)
    difference = listed - listed_board(board, payers, conditions)
    limit = (conditions.board_credits or {}).get(stay_request.board)
    credit = difference if limit is None else min(difference, limit * total_share(payers))
    # The board bore its part of any discount, and so does the credit.
    discounted = round_money(credit * night.board_price / listed, currency)
    return LesserBoard(night.date, board, discounted, credit == difference, credit / listed)


def _credited(quote: Quote, credits: Mapping[date, Decimal]) -> Quote:
    """Only the board changes, so the lodging and a city tax in percent stay as they are."""
    if not credits:
        return quote
    return replace(quote, nights=[_less(night, credits.get(night.date, ZERO)) for night in quote.nights])


def _less(night: PricedNight, credit: Decimal) -> PricedNight:
    return night._replace(price=night.price - credit, board_price=night.board_price - credit)
