"""A locked weekend, and a simulated record of earlier recommendations. Today's list is the nightly job's."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from django.db.models import Count

from forecasting.methods.prices.proposals import Reason
from forecasting.models import Decision, Recommendation, RecommendationRun, RecommendationSettings
from forecasting.recommendations.locks import lock_nights
from forecasting.recommendations.settings import priced_plan
from reservations.catalogue import catalogue_of
from reservations.on_the_books import booked_nights
from resort.demo.seasons import PriceList
from resort_core.models import Property, User

_State = Recommendation.State
# What became of each week's list, the earliest first.
_OUTCOMES = (_State.ACCEPTED, _State.LAPSED, _State.ACCEPTED, _State.DISMISSED)
_WEEK = timedelta(7)
_LEAD = timedelta(21)
# The shares of a type's rooms on the books above and below which a price would have moved, and by how much.
_FILLING = 0.7
_SLOW = 0.25
_STEP = Decimal("0.06")


def add_recommendation_work(hotel: Property, prices: PriceList, user: User) -> None:
    """The demo has no forecasts of the past, so a rule of thumb stands in for the recommender."""
    today = hotel.business_date
    plan = priced_plan(catalogue_of(hotel))
    for week, state in enumerate(_OUTCOMES):
        first = today - (len(_OUTCOMES) - week) * _WEEK
        morning = datetime.combine(first - _LEAD, time(8), hotel.zone)
        stamp = {"made_at": morning, "business_date": morning.date()}
        run = RecommendationRun.objects.create(
            plan_id=plan.pk if plan else None,
            loss_percent=RecommendationSettings.current().loss_percent,
            **stamp,
        )
        recommendations = list(_by_rule_of_thumb(hotel, run, first, prices))
        decision = None
        if recommendations and state != _State.LAPSED:
            decision = Decision.objects.create(user=user, is_dismissal=state == _State.DISMISSED, **stamp)
        for each in recommendations:
            each.state = state
            each.decision = decision
        Recommendation.objects.bulk_create(recommendations)
    friday = today + timedelta((4 - today.weekday()) % 7) + 2 * _WEEK
    lock_nights(first=friday, last=friday + timedelta(1), user=user)


def _by_rule_of_thumb(
    hotel: Property, run: RecommendationRun, first: date, prices: PriceList
) -> Iterator[Recommendation]:
    """For the week from `first` on, by the books as they stood on the run's morning."""
    catalogue = catalogue_of(hotel)
    books = booked_nights(first, first + _WEEK, as_of=run.business_date - timedelta(1))
    rows = books.order_by("date", "room_type").values_list("date", "room_type").annotate(Count("pk"))
    for night, type_id, booked in rows:
        rooms = catalogue.sizes[type_id]
        free = rooms - booked
        if free <= 0 or _SLOW < booked / rooms < _FILLING:
            continue
        is_filling = booked / rooms >= _FILLING
        price = prices(catalogue.types[type_id].code, night)
        step = round(price * _STEP)
        yield Recommendation(
            run=run,
            night=night,
            room_type_id=type_id,
            price_now=price,
            price=price + step if is_filling else price - step,
            gain=step * min(free, booked),
            reason=Reason.FILLING if is_filling else Reason.SLOW,
            free=free,
            demand=booked,
        )
