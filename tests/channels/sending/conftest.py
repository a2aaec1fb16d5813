import pytest

from resort_channels.sending.going_live import go_live
from resort_channels.sending.sender import send_due
from tests.support.channex import mapped_channel


@pytest.fixture
def live(rates, channex):
    """A channel at the stand-in for Channex that has been sent everything."""
    channel = mapped_channel(channex)
    go_live(channel=channel, user=None)
    send_due(channel)
    return channel
