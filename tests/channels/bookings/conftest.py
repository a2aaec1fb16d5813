import pytest

from tests.support.portal_bookings import mapped_channel


@pytest.fixture
def channel(books):
    return mapped_channel()
