"""A list of recommendations without the recommender. Numbers stand for days from today."""

from decimal import Decimal

from forecasting.methods.prices.proposals import MinStayProposal, PriceProposal, Reason, Response
from forecasting.recommendations.publish import publish
from resort_core.models import Property
from tests.support.desk import room_type, standard_plan
from tests.support.files import day


def propose(prices, min_stays=()):
    """For the doubles at 100: each night's price, and the nights for a minimum of two. Returns the ids."""
    proposals = [
        PriceProposal(day(night).toordinal(), 0, 25, Reason.FILLING, 4, 6.5, Decimal(100), Decimal(price))
        for night, price in prices.items()
    ]
    proposals += [
        MinStayProposal(day(night).toordinal(), 0, 40, Reason.BLOCKS_LONGER_STAYS, 4, 6.5, 1, 2)
        for night in min_stays
    ]
    run = publish(
        today=Property.current().business_date,
        plan_id=standard_plan().pk,
        type_ids=[room_type("DBL").pk],
        proposals=proposals,
        response=Response(15),
    )
    return list(run.recommendations.order_by("id").values_list("id", flat=True))
