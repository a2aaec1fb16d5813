"""The suggested overbooking limit."""

from dataclasses import asdict

import pytest

from forecasting.forecast_run import publish_forecast
from forecasting.methods.booking_history import History, nights_frame
from forecasting.methods.cancellations import Cancellations
from forecasting.methods.late_cancellations import overbooking_risks
from forecasting.methods.overbooking_risk import OverbookingRisk
from forecasting.models import ForecastRun
from reservations.models import RoomType
from tests.support.desk import room_type
from tests.support.files import day


def risks(*, days_before=0, resold=False, rooms=20, lost=5):
    """For 60 nights, 20 rooms of type 1 are booked on 20 days, and some fall through."""
    nights = []
    stays = []

    def book(night, days_ahead, released_on):
        labels = ("", "", "", "", False)
        nights.append((len(stays), day(night), day(night - days_ahead), released_on, 100, 1))
        stays.append((len(stays), day(night), day(night + 1), 2, 0, 0, True, *labels))

    for night in range(-60, 0):
        for room in range(20):
            is_lost = (room + night) % 20 < lost
            book(night, 30 + room, day(night - days_before) if is_lost else None)
            if is_lost and resold:
                book(night, days_before - 1, None)
    history = History.as_of(nights_frame(nights, stays), origin=day(-1), rooms=rooms, country="PT")
    return list(overbooking_risks(history, Cancellations(history, history.training_nights), {1: rooms}))


def test_five_no_shows_a_night_allow_two_rooms_more():
    (risk,) = risks()
    assert risk.freed == pytest.approx(5, abs=0.2)
    assert risk.risks[:3] == pytest.approx([0.007, 0.04, 0.125], abs=0.02)
    assert risk.suggested_limit == 2


@pytest.mark.parametrize(("days_before", "limit"), [(5, 2), (20, 0)])
def test_only_late_cancellations_count(days_before, limit):
    (risk,) = risks(days_before=days_before, resold=days_before > 7)
    assert risk.suggested_limit == limit


def test_rooms_that_are_booked_again_make_no_room():
    (risk,) = risks(days_before=5, resold=True)
    assert risk.lost > 3
    assert risk.suggested_limit == 0


def test_too_few_full_nights_or_cancellations_give_no_suggestion():
    assert [risk.suggested_limit for risk in risks(rooms=40)] == [None]
    assert risks(lost=0) == []


def test_the_page_gives_reason_and_risk_and_sets_nothing(rates, as_role):
    client = as_role("manager")
    assert "There is no forecast yet" in client.get("/forecast/overbooking/").text
    publish_forecast()
    assert client.get("/forecast/overbooking/").text.count("too few past nights or cancellations") == 2
    double = OverbookingRisk(room_type("DBL").pk, nights=40, lost=4.2, freed=3, risks=[0.05, 0.2, 0.42])
    suite = OverbookingRisk(room_type("STE").pk, nights=3)
    ForecastRun.objects.update(overbooking=[asdict(double), asdict(suite)])
    text = " ".join(client.get("/forecast/overbooking/").text.split())
    for words in (
        "<b>1</b>",
        "about 4.2 rooms",
        "about 5 with a limit of 1",
        "20 with a limit of 2",
        "has 3.",
    ):
        assert words in text
    assert f"/settings/room-types/{double.type_id}/" in text
    assert not RoomType.objects.filter(overbooking_limit__gt=0).exists()
