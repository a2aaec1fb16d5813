"""What a protocol must provide. An adapter takes plain records, and makes no query."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any, NamedTuple, Protocol

from resort_channels.sending.grid import Grid, Topic
from resort_channels.sending.on_sale import OnSale
from resort_core.refusals import Refusal


@dataclass(frozen=True)
class Connection:
    url: str
    hotel_code: str
    username: str
    secret: str = field(repr=False)
    # What `Adapter.handshake` returned, or nothing before the first.
    agreed: dict[str, Any] = field(default_factory=dict)
    # The hotel's.
    currency: str = ""


@dataclass(frozen=True)
class Limits:
    # For each topic.
    calls_a_minute: int
    # For the whole channel, after any call that failed.
    pause_after_error: timedelta = timedelta()
    # Until then, a resend reads back what the portal holds and sends only the difference.
    between_full_sendings: timedelta = timedelta()


class Listing(NamedTuple):
    """A room type or a rate plan that the portal has."""

    code: str
    name: str
    # Of a rate plan: its room type's code.
    room: str = ""


@dataclass(frozen=True)
class Wanted:
    """What the portal should hold. A night that is left out of a row stays there as it is."""

    grid: Grid
    # Why something is not in it, or is in it as closed, although the hotel has it on sale.
    refusals: Sequence[Refusal] = ()


@dataclass(frozen=True)
class Difference:
    on_sale: OnSale
    wanted: Grid
    # The cells of `wanted` that the portal has not confirmed.
    changed: Grid
    # Whole rows that the portal holds and that are wanted no more. They must be closed or removed there.
    dropped: Grid
    # Everything is being sent, so whatever else the portal holds may be replaced.
    is_full: bool


@dataclass(frozen=True)
class Message:
    """One call. Together, the messages for a difference cover all that is changed and dropped."""

    topic: Topic
    body: bytes
    # The portal holds these cells once it has taken the message. There may be unchanged ones among them.
    sets: Grid
    # These rows are then closed or gone.
    drops: Grid = field(default_factory=dict)


class Rejection(NamedTuple):
    # Part of the message's `sets` or `drops`.
    cells: Grid
    reason: Refusal


@dataclass(frozen=True)
class Answer:
    """The portal has taken all that it has not rejected."""

    receipt: str = ""
    rejections: Sequence[Rejection] = ()
    # A remark on something that it took.
    advice: str = ""
    # The portal wants these again in full, or a new handshake.
    asks_for: frozenset[Topic] = frozenset()
    asks_for_handshake: bool = False
    # It counts as an error for `Limits.pause_after_error`, as a whole call that is turned down does.
    is_error: bool = False


class Adapter(Protocol):
    """Made from a `Connection`. A call that fails, or whose answer is lost, raises a `Refusal`."""

    limits: Limits

    def handshake(self) -> dict[str, Any]:
        """Tries the login, and returns what must be known of the portal, as JSON."""

    def topics(self) -> list[Topic]:
        """Those that the portal takes."""

    def listings(self) -> list[Listing] | None:
        """What the portal has to map to. None if the hotel chooses the codes."""

    def wanted(self, topic: Topic, on_sale: OnSale) -> Wanted: ...

    def messages(self, topic: Topic, difference: Difference) -> list[Message]:
        """As few as the protocol allows, with equal nights merged into ranges."""

    def send(self, message: Message) -> Answer: ...

    def read_back(self, topic: Topic, first: date, last: date) -> Grid | None:
        """What the portal holds, in the form of `wanted`. None if it cannot be asked.

        It may have rows that are not mapped, and a cell that the portal does not report is None.
        """
