"""All that is due with the channels: sending to them, and fetching their bookings."""

from collections.abc import Callable

from resort.workflows.alpinebits import poll_and_push
from resort.workflows.portal_bookings import receive
from resort_channels.channex import feed
from resort_channels.models import Channel
from resort_channels.sending.sender import due_sendings


def due_exchanges() -> list[Callable[[], None]]:
    """Each takes its own lock, so they can run side by side."""
    sendings = due_sendings(held_up=feed.never_read().filter(state=Channel.State.LIVE))
    return [*sendings, *feed.due_polls(receive), *poll_and_push.due_polls()]
