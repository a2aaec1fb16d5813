from decimal import Decimal

from forecasting.views.action_dates import selling_now
from reservations.catalogue import catalogue_of
from reservations.models import Company, RatePlan
from reservations.pricing.rate_calendar import RateCalendar
from resort_core.models import Property
from tests.support.desk import set_calendar
from tests.support.files import day


def test_the_default_plan_is_the_first_that_anybody_can_book(rates, as_role):
    RatePlan.objects.create(name="Firm", company=Company.objects.create(name="Firm"))
    rates.is_active = False
    rates.save()
    client = as_role("manager")
    assert catalogue_of(Property.current()).default_plan is None
    assert client.get("/rates/").context["plan"] == rates

    summer = RatePlan.objects.create(name="Summer", is_online=False)
    RatePlan.objects.create(name="Web")
    set_calendar(3, 3, plan=summer, price=Decimal(140))
    catalogue = catalogue_of(Property.current())
    assert catalogue.default_plan == summer
    assert [plan.name for plan in catalogue.online_plans] == ["Web"]
    assert client.get("/rates/").context["plan"] == summer
    calendar = RateCalendar(day(3), day(3), "EUR")
    assert str(selling_now(calendar, catalogue, "EUR", first=day(3), last=day(3))) == "From €140.00"
