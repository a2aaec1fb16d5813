"""Removing a channel, with its mapping and its log."""

from reservations.lock import locked_hotel
from resort_channels.models import Channel
from resort_channels.sending.grid import Topic
from resort_core import audit
from resort_core.audit_events import Deleted
from resort_core.consequence_warnings import ask_first
from resort_core.models import User
from resort_core.phrases import Phrase
from resort_core.refusals import Refusal


def why_not_remove(channel: Channel) -> Refusal | None:
    if channel.state in (Channel.State.LIVE, Channel.State.PAUSED):
        return Refusal(
            "channel_still_selling",
            "{channel} would go on selling what it last heard, and no booking would come in. "
            "End selling first.",
            channel=channel,
        )
    if channel.bookings.exists():
        return Refusal(
            "channel_has_bookings",
            "{channel} stays, because its bookings are kept with it. "
            "Once its last guest has left, untick “In use” in its connection.",
            channel=channel,
        )
    return None


def consequences_of_removing(channel: Channel) -> list[Phrase]:
    found = [
        Phrase("Its connection, its mapping and its log are deleted. That cannot be undone."),
        Phrase("Nothing comes in from it any more. The requests that it has handed over stay."),
    ]
    # Once selling has ended, only what the portal has yet to close is left in these.
    if channel.topics.exclude(topic=Topic.ROOMS).exclude(confirmed=[]).exists():
        found.append(Phrase("The portal has not confirmed that all is closed. Close it there by hand."))
    return found


def remove_channel(*, channel: Channel, accepted: str | None, user: User | None) -> None:
    with locked_hotel():
        channel.refresh_from_db(from_queryset=Channel.objects.select_for_update())
        if refusal := why_not_remove(channel):
            raise refusal
        ask_first(consequences_of_removing(channel), accepted=accepted)
        audit.record(channel, Deleted(channel.name), user=user)
        channel.delete()
