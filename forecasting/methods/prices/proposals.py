"""What the recommender proposes, and why. Plain Python, because pages put the reasons into words."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum


class Reason(StrEnum):
    # Above the list price: rooms are scarcer than is usual for like nights.
    FILLING = "filling"
    # Below the list price: like nights come nearer to selling out than this one will.
    SLOW = "slow"
    # Towards the list price: demand no longer bears out an earlier rise or cut.
    BACK_TO_LIST = "back_to_list"
    # A longer minimum stay: short stays would take rooms from longer ones.
    BLOCKS_LONGER_STAYS = "blocks_longer_stays"
    # A shorter one: the minimum stay that was recommended earlier is no longer needed.
    ROOM_FOR_SHORT_STAYS = "room_for_short_stays"


@dataclass(frozen=True)
class Proposal:
    night: int
    room_type: int
    # In money, for all the rooms of that type on that night. It rests on the response.
    gain: float
    reason: Reason
    # The rooms of that type that are free.
    free: int
    # Those that would still be booked at the list price, if there were no end of them.
    demand: float


@dataclass(frozen=True)
class PriceProposal(Proposal):
    price_now: Decimal
    price: Decimal


@dataclass(frozen=True)
class MinStayProposal(Proposal):
    """For arrivals on that night."""

    min_stay_now: int
    min_stay: int


@dataclass(frozen=True)
class Response:
    """A price 10% higher loses `loss_percent` of the bookings."""

    loss_percent: float
    # If not, it is the manager's assumption as it stands. If so, it is that assumption moved by the evidence.
    is_learnt: bool = False
    # The price changes from which it was learnt.
    changes: int = 0
