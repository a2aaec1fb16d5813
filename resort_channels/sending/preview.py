"""What a channel would be sent in full. It calls no portal and writes nothing."""

from collections.abc import Sequence
from typing import NamedTuple

from resort_channels.adapters import adapter_for
from resort_channels.models import Channel
from resort_channels.sending.adapter import Message
from resort_channels.sending.grid import Grid, Topic
from resort_channels.sending.hotel_to_portal import first_night, on_sale
from resort_channels.sending.on_sale import OnSale
from resort_channels.sending.portal_copy import PortalCopy
from resort_core.models import Property
from resort_core.refusals import Refusal


class TopicPreview(NamedTuple):
    on_sale: OnSale
    grid: Grid
    refusals: Sequence[Refusal]
    messages: list[Message]


def preview(hotel: Property, channel: Channel) -> dict[Topic, TopicPreview]:
    """For each topic that the portal takes. There is none before the first handshake."""
    adapter = adapter_for(channel)
    previews = {}
    for topic in adapter.topics() if channel.agreed else []:
        for_sale = on_sale(hotel, channel, topic)
        wanted = adapter.wanted(topic, for_sale)
        difference = PortalCopy(None, first_night(hotel)).difference(for_sale, wanted.grid)
        messages = adapter.messages(topic, difference) if wanted.grid else []
        previews[topic] = TopicPreview(for_sale, wanted.grid, wanted.refusals, messages)
    return previews
