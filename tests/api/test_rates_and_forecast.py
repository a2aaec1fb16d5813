from forecasting.forecast_run import publish_forecast
from forecasting.overrides import override_forecast
from resort_core.models import User
from tests.api.test_work import done
from tests.support.desk import room_type, sell, stay_request
from tests.support.files import day


def test_apply_twice_through_the_api_is_done_and_reported(api, rates):
    night = {"first": day(9), "last": day(9), "plan": rates.pk}
    rise = night | {"room_types": [room_type("DBL").pk], "change_percent": "10"}
    assert done(api("post", "rates/", rise))["warnings"] == []
    [warning] = done(api("post", "rates/", rise))["warnings"]
    assert "changed by +10% already" in warning
    assert done(api("get", "rates/", night))[0]["price"] == "121.00"


def test_the_api_marks_an_override(api, rates):
    sell(stay_request(0, 2))
    publish_forecast()
    done(api("get", "forecast/"))
    override_forecast(night=day(1), rooms=7, note="A wedding", user=User.objects.first())
    nights = done(api("get", "forecast/", {"nights": 2}))["nights"]
    figures = [(night["forecast"], night["computed"], night["override"]) for night in nights]
    assert figures == [(1, 1, None), (7, 1, 7)]
