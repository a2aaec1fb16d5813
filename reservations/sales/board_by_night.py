"""Taking a stay's board off for some nights, and putting it back.

The action, which also keeps the bill right, is in `resort.workflows`.
"""

from collections.abc import Mapping
from datetime import date

import msgspec

from reservations.audit_events.boards import BoardChangedForNights, NightsBoard
from reservations.catalogue import catalogue_of
from reservations.lock import LockedHotel
from reservations.models import Night, Stay
from reservations.pricing.booked_setup import Conditions
from reservations.pricing.lesser_boards import (
    LesserBoard,
    board_on,
    boards_below,
    has_final_price,
    lesser_boards_of,
    stored_lesser_boards,
    with_full_board,
    with_lesser_boards,
)
from reservations.pricing.quote import Quote
from reservations.reservation_edits import log
from reservations.sales.frozen_prices import StayAsBooked
from resort_core.models import Property, User
from resort_core.money import Money
from resort_core.refusals import Refusal


def why_no_board_by_night(stay: Stay, hotel: Property) -> Refusal | None:
    board = catalogue_of(hotel).boards.get(stay.board)
    if not (stay.is_holding and stay.length and stay.departure > hotel.business_date):
        return Refusal("no_night_to_come", "This stay has no night to come, so its board cannot change.")
    if not (board and (board.price or board.breakfast or board.lunch or board.dinner)):
        return Refusal("no_board_to_take_off", "This stay has no board that could be taken off.")
    return None


class BoardByNight:
    """A stay's nights to come, the boards that they can have, and what each would credit."""

    def __init__(self, stay: Stay, hotel: Property) -> None:
        if refusal := why_no_board_by_night(stay, hotel):
            raise refusal
        catalogue = catalogue_of(hotel)
        self._today = hotel.business_date
        self.before = StayAsBooked.of(stay, hotel.currency)
        self.conditions = self.before.conditions
        if self.conditions.is_taxed:
            todays = Conditions.of(catalogue.plan(stay.plan_id), catalogue)
            self.conditions = self.conditions.completed_from(todays)
        self.lesser = lesser_boards_of(stay)
        self.offered = boards_below(stay.board, self.conditions, catalogue)
        # Each night to come, with the board that it has now.
        coming = [night.date for night in self.before.nights if night.date >= self._today]
        self.boards = {night: board_on(stay, night) for night in coming}

    @property
    def has_final_price(self) -> bool:
        nights = [night for night in self.before.quote.nights if night.date in self.boards]
        return any(has_final_price(night, self.before.stay_request, self.conditions) for night in nights)

    def priced(self, boards: Mapping[date, str]) -> tuple[Quote, dict[date, LesserBoard]]:
        """With those boards on those nights. The other nights stay as they are."""
        stay_request = self.before.stay_request
        undone = {night: row for night, row in self.lesser.items() if night in boards}
        standing = {night: row for night, row in self.lesser.items() if night not in boards}
        full = with_full_board(self.before.quote, undone, self._today)
        wanted = {night: board for night, board in boards.items() if board != stay_request.board}
        quote, lesser = with_lesser_boards(full, stay_request, self.conditions, wanted)
        return quote, standing | lesser


def set_board_by_night(
    hotel: LockedHotel, stay: Stay, boards: Mapping[date, str], *, user: User | None
) -> BoardChangedForNights | None:
    """The stay's own board puts a night back. Returns what was recorded, unless nothing was different."""
    by_night = BoardByNight(stay, hotel)
    catalogue = catalogue_of(hotel)
    had = {night.date: board_on(stay, night.date) for night in by_night.before.nights}
    changed = {night: board for night, board in sorted(boards.items()) if board != had.get(night)}
    for night, board in changed.items():
        if night not in by_night.boards:
            raise Refusal("not_a_night_to_come", "{night} is not a coming night of this stay.", night=night)
        if board not in (stay.board, *by_night.offered):
            raise Refusal(
                "board_not_lesser",
                "A night can have a lesser board than {booked}, and {board} is none.",
                booked=catalogue.board_name(stay.board),
                board=catalogue.board_name(board),
            )
    if not changed:
        return None
    quote, lesser = by_night.priced(changed)
    _write(by_night, quote, lesser)
    event = BoardChangedForNights(
        nights=[NightsBoard(night, catalogue.board_name(board)) for night, board in changed.items()],
        total_before=Money(by_night.before.quote.total, hotel.currency),
        total_after=Money(quote.total, hotel.currency),
    )
    log(stay.reservation, event, user=user)
    return event


def _write(by_night: BoardByNight, quote: Quote, lesser: Mapping[date, LesserBoard]) -> None:
    """The nights change in place, because dining out is no booking event."""
    stay = by_night.before.stay
    repriced = []
    for night, priced in zip(by_night.before.nights, quote.nights, strict=True):
        if night.price != priced.price:
            night.price = priced.price
            night.board_price = priced.board_price
            repriced.append(night)
    Night.objects.bulk_update(repriced, ["price", "board_price"])
    stay.lesser_boards = stored_lesser_boards(lesser)
    if by_night.conditions.is_taxed:
        stay.conditions = msgspec.to_builtins(by_night.conditions)
    stay.save(update_fields=["lesser_boards", "conditions"])
