"""Other guests move to make space only after the user has been shown those moves."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from django.db import transaction

from reservations.models import Room, Stay
from resort_core.dates import Span
from resort_core.phrases import Phrase
from resort_core.refusals import Refusal


@dataclass(frozen=True)
class RoomMove:
    stay: Stay
    old: Room
    new: Room

    def __str__(self) -> str:
        return str(self.phrase())

    def phrase(self) -> Phrase:
        return Phrase(
            "{guest}, {dates}, moves from room {old} to room {new}.",
            guest=self.stay.title,
            dates=Span(self.stay.arrival, self.stay.departure),
            old=self.old,
            new=self.new,
        )

    @property
    def key(self) -> str:
        return f"{self.stay.pk}:{self.new.pk}"


class OthersMove(Refusal):
    """Other stays would move, and the user has not seen these moves yet."""

    def __init__(self, moves: Sequence[RoomMove]) -> None:
        super().__init__(
            "others_move", "Nothing was saved yet, because this moves other guests. Confirm it to go ahead."
        )
        self.moves = moves


_listeners: ContextVar[tuple[list[RoomMove], ...]] = ContextVar("room_move_listeners", default=())


def report_move(move: RoomMove) -> None:
    for moves in _listeners.get():
        moves.append(move)


@contextmanager
def recorded_moves() -> Iterator[list[RoomMove]]:
    """Fills the list with the moves that are made inside the block."""
    moves: list[RoomMove] = []
    token = _listeners.set((*_listeners.get(), moves))
    try:
        yield moves
    finally:
        _listeners.reset(token)


@contextmanager
def only_accepted_moves(accepted: str) -> Iterator[list[RoomMove]]:
    """Undoes the block if it moves a stay in a way that the user was not shown.

    `accepted` has the keys of the moves that the page showed, with spaces between them.
    """
    with transaction.atomic(), recorded_moves() as moves:
        yield moves
        shown = set(accepted.split())
        if any(move.key not in shown for move in moves):
            raise OthersMove(moves)
