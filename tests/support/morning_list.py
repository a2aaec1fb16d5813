"""A list of recommendations that a test states itself. Numbers stand for days from the first day."""

from decimal import Decimal

from forecasting.methods.prices.proposals import MinStayProposal, PriceProposal, Reason, Response
from forecasting.models import Recommendation, RecommendationSettings
from forecasting.recommendations.publish import publish
from forecasting.recommendations.settings import priced_plan
from reservations.catalogue import catalogue_of
from reservations.pricing.rate_calendar import RateCalendar
from resort_core.models import Property
from tests.support.desk import room_type, standard_plan
from tests.support.files import day

TYPES = ["DBL", "STE"]


def price(night, before=100, after=108, kind="DBL", gain=40, reason=None):
    reason = reason or (Reason.FILLING if after > before else Reason.SLOW)
    return PriceProposal(
        day(night).toordinal(), TYPES.index(kind), gain, reason, 3, 5.2, Decimal(before), Decimal(after)
    )


def min_stay(night, before=1, after=3, kind="DBL", gain=90):
    reason = Reason.BLOCKS_LONGER_STAYS if after > before else Reason.ROOM_FOR_SHORT_STAYS
    return MinStayProposal(day(night).toordinal(), TYPES.index(kind), gain, reason, 1, 4.0, before, after)


def make_list(*proposals, response=None):
    """Returns the ids of those that are open."""
    hotel = Property.current()
    run = publish(
        today=hotel.business_date,
        plan_id=priced_plan(catalogue_of(hotel)).pk,
        type_ids=[room_type(code).pk for code in TYPES],
        proposals=proposals,
        response=response or Response(15),
    )
    return list(run.recommendations.order_by("id").values_list("id", flat=True))


def calendar_of(night):
    return RateCalendar(day(night), day(night), "EUR")


def rate(night, kind="DBL", plan=None):
    return calendar_of(night).rate(plan or standard_plan(), room_type(kind).pk, day(night))


def list_price(night, kind="DBL"):
    return calendar_of(night).as_listed().rate(standard_plan(), room_type(kind).pk, day(night))


def shortest_stay(night, plan=None):
    return calendar_of(night).binding(plan or standard_plan(), room_type("DBL").pk, day(night)).min_stay


def states():
    return list(Recommendation.objects.order_by("id").values_list("state", flat=True))


def set_settings(**values):
    RecommendationSettings.objects.update_or_create(pk=1, defaults=values)
