"""The cases that need both the mechanism and Channex's limits and warnings."""

from datetime import timedelta
from decimal import Decimal

from django.urls import reverse

from reservations.models import RatePlan
from resort_channels.sending.going_live import end_selling, go_live
from resort_channels.sending.sender import send_due
from resort_channels.sending.status import troubles
from tests.support.channex import mapped_channel, plan_id, room_id
from tests.support.desk import sell, set_calendar, stay_request
from tests.support.files import day


def live_channel(channex, **fields):
    channel = mapped_channel(channex, **fields)
    go_live(channel=channel, user=None)
    send_due(channel)
    channex.calls.clear()
    return channel


def test_rejected_row_is_seen(rates, channex, clock, as_role):
    channel = live_channel(channex)
    channex.rejected_dates.add(day(5))
    for night in (4, 5, 6):
        set_calendar(night, night, price=Decimal(110 + night))

    send_due(channel)

    assert [call.status for call in channex.calls] == [200]
    assert [channex.held(plan_id(), day(night))["rates"][2] for night in (4, 5, 6)] == [114, 100, 116]
    state = channel.topics.get(topic="rates")
    [rejection] = state.rejections.all()
    assert {night for values in rejection.grid.values() for night in values} == {day(5)}
    assert state.backlog == len(rejection.grid)
    assert [str(trouble.words) for trouble in troubles()] == [
        "Channex has rejected some of what it was sent."
    ]
    page = as_role("manager").get(reverse("channel", args=[channel.pk])).text
    assert "Channex says: date is invalid." in page
    assert "15 Jun" in page

    channex.rejected_dates.clear()
    clock.now += timedelta(minutes=5)
    send_due(channel)
    assert [row["date"] for row in channex.sent("restrictions")[-1]] == [str(day(5))]
    assert channex.held(plan_id(), day(5))["rates"][2] == 115
    assert troubles() == []


def test_year_of_prices_within_limits(rates, channex, clock):
    """The prices change more often than Channex may be called, and a room is sold meanwhile."""
    saver = RatePlan.objects.create(name="Saver", parent=rates, adjust_percent=-10)
    channel = live_channel(channex, days_ahead=365, plan_attributes={"occupancies": [2]})
    clock.now += timedelta(minutes=2)
    for price in range(101, 113):
        set_calendar(0, 364, types=["DBL", "STE"], price=Decimal(price))
        send_due(channel)
    assert channex.held(plan_id(), day(364))["rates"][2] == 110

    sell(stay_request(3))
    send_due(channel)
    assert channex.availability[room_id()][day(3)] == 9

    clock.now += timedelta(seconds=70)
    send_due(channel)
    assert {call.status for call in channex.calls} == {200}
    assert [len(rows) for rows in channex.sent("restrictions")] == [4] * 11
    for code in ("DBL", "STE"):
        for plan, price in ((rates, 112), (saver, Decimal("100.80"))):
            assert {channex.held(plan_id(code, plan), day(night))["rates"][2] for night in range(365)} == {
                price
            }


def test_ending_closes_every_room_and_plan(rates, channex):
    channel = live_channel(channex)
    end_selling(channel=channel, user=None)
    send_due(channel)
    for code in ("DBL", "STE"):
        assert set(channex.availability[room_id(code)].values()) == {0}
        assert {held["stop_sell"] for held in channex.restrictions[plan_id(code)].values()} == {True}
