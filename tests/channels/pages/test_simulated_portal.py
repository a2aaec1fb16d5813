import pytest

from resort.demo.channel import add_simulated_channel
from resort_channels.adapters import shake_hands
from resort_channels.models import Channel
from resort_channels.sending.going_live import resend
from resort_channels.sending.sender import send_due
from resort_channels.sending.status import troubles
from resort_core.refusals import Refusal
from tests.support.desk import sell, stay_request
from tests.support.files import day


@pytest.fixture
def demo(settings, monkeypatch):
    settings.DEMO = True
    monkeypatch.setattr("resort_core.web.url_fetch._reply_to", lambda *_: pytest.fail("The demo called out."))


def test_a_sale_in_the_demo_leaves_without_a_call(demo, rates, staff, as_role):
    channel = add_simulated_channel(staff["manager"])
    send_due(channel)
    sell(stay_request())
    send_due(channel)
    last = channel.exchanges.latest("id")
    assert (last.outcome, last.first_night, last.last_night) == ("taken", day(3), day(4))

    resend(channel=channel, user=None)
    send_due(channel)
    assert channel.exchanges.filter(outcome="taken").count() == 5
    assert troubles() == []
    page = as_role("front_desk").get(f"/channels/{channel.pk}/")
    assert "This portal is simulated" in page.text
    assert last.receipt in page.text


def test_the_demo_connects_to_no_real_portal(demo, hotel):
    channel = Channel.objects.create(name="Real", protocol="channex", url="https://channex.example/api/v1")
    with pytest.raises(Refusal, match="no real portal"):
        shake_hands(channel)
