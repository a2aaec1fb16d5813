"""A channel's mapping as plain records, which can be compared before any is saved."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from reservations.catalogue import Catalogue
from resort_channels.models import Channel


class Rate(NamedTuple):
    """What the hotel sells. Without a board, the plan has its own."""

    plan_id: int
    board_id: int | None = None

    def name(self, catalogue: Catalogue) -> str:
        boards = [board.name for board in catalogue.boards.values() if board.pk == self.board_id]
        return " with ".join([catalogue.plans[self.plan_id].name, *boards])


@dataclass(frozen=True)
class MappedRoom:
    room_type_id: int
    code: str
    # By the portal's code.
    rates: dict[str, Rate]
    held_back: int = 0


class Terms(NamedTuple):
    """The channel's fields of these names."""

    markup: Decimal
    days_ahead: int
    rounds_each_guest: bool


def mapping_of(channel: Channel) -> list[MappedRoom]:
    return [
        MappedRoom(
            room_type_id=room.room_type_id,
            code=room.code,
            rates={rate.code: Rate(rate.plan_id, rate.board_id) for rate in room.rates.all()},
            held_back=room.held_back,
        )
        for room in channel.room_mappings.prefetch_related("rates")
    ]


def terms_of(channel: Channel) -> Terms:
    return Terms(channel.markup, channel.days_ahead, channel.rounds_each_guest)
