from contextlib import ExitStack

import pytest

from resort_channels.sending.sender import send_due
from tests.support.alpinebits_channel import alpinebits_channel
from tests.support.fake_alpinebits import fake_alpinebits
from tests.support.files import public_format


@pytest.fixture
def connect(hotel, settings):
    """Returns a portal that checks by the schemas, and its channel, which has sent everything once."""
    with ExitStack() as servers:

        def connect(*, is_live=True, columns={}, **options):  # noqa: B006
            portal = servers.enter_context(fake_alpinebits(schemas=public_format("alpinebits"), **options))
            channel = alpinebits_channel(portal, settings, is_live=is_live, **{"days_ahead": 30} | columns)
            send_due(channel)
            return portal, channel

        yield connect
