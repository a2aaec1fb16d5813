from resort_channels.adapters import adapter_for
from resort_channels.sending.adapter import Difference
from resort_channels.sending.grid import differing
from resort_channels.sending.hotel_to_portal import on_sale
from resort_core.models import Property
from tests.support.channex import mapped_channel


def test_smoke(rates, channex):
    channex.reports_occupancies = True
    channel = mapped_channel(channex)
    adapter = adapter_for(channel)
    for topic in adapter.topics():
        sale = on_sale(Property.current(), channel, topic)
        wanted = adapter.wanted(topic, sale)
        assert not wanted.refusals
        [message] = adapter.messages(topic, Difference(sale, wanted.grid, wanted.grid, {}, True))
        assert not adapter.send(message).rejections
        assert not differing(wanted.grid, adapter.read_back(topic, sale.first, sale.last))
