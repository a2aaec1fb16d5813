"""Makes the list from the books and the forecast as they stand. Only workers import this."""

from collections.abc import Sequence

import numpy as np

from forecasting.bid_ladders import store_ladders
from forecasting.methods.booking_history import HORIZON
from forecasting.methods.prices.proposals import Response
from forecasting.methods.prices.recommender import FEWEST_STAYS, recommend
from forecasting.models import BidLadder
from forecasting.recommendations.accept import accept_automatically
from forecasting.recommendations.price_input.sales_record import stored_sales
from forecasting.recommendations.price_input.turned_away import LostDemand
from forecasting.recommendations.publish import publish
from forecasting.recommendations.settings import price_settings, priced_plan
from reservations.catalogue import catalogue_of
from resort_core.models import Property
from resort_core.phrases import Phrase, Plural, Sentences
from resort_core.stored_phrases import StoredPhrase


def publish_recommendations(requests: Sequence[LostDemand] = ()) -> StoredPhrase:
    """Then automatic mode accepts them, if it is on. Returns a note on what was done.

    Nothing is locked while the recommender works. Accepting checks again what has changed meanwhile.
    """
    hotel = Property.current()
    catalogue = catalogue_of(hotel)
    plan = priced_plan(catalogue)
    types = catalogue.sellable_types
    if not plan or not types:
        return _publish_nothing(hotel, _no_prices())
    record = stored_sales(hotel, plan, types, requests)
    if np.isnan(record.calendar.price[:, -HORIZON:]).all():
        return _publish_nothing(hotel, _no_prices())

    type_ids = [room_type.pk for room_type in types]
    result = recommend(record, price_settings(type_ids))
    if not result.has_history:
        return _publish_nothing(hotel, _too_few_bookings())

    store_ladders(
        today=hotel.business_date,
        type_ids=type_ids,
        ladders=result.ladders,
        demand=result.demand,
        returning=result.returning,
    )
    run = publish(
        today=hotel.business_date,
        plan_id=plan.pk,
        type_ids=type_ids,
        proposals=[*result.prices, *result.min_stays],
        response=result.response,
    )
    count = run.recommendations.count()
    notes = [Phrase(Plural("{count:,} change recommended.", "{count:,} changes recommended."), count=count)]
    if outcome := accept_automatically():
        notes.append(Phrase("Automatic mode accepted {count:,}.", count=len(outcome.done)))
    return StoredPhrase.of(Phrase("{notes}", notes=Sentences(notes)), "prices_recommended")


def _publish_nothing(hotel: Property, why: StoredPhrase) -> StoredPhrase:
    """An earlier list and its bid prices must not outlive what they rested on."""
    BidLadder.objects.all().delete()
    assumed = Response(price_settings([]).loss_percent)
    publish(today=hotel.business_date, plan_id=None, type_ids=[], proposals=[], response=assumed)
    return why


def _no_prices() -> StoredPhrase:
    note = Phrase("Nothing is recommended, because the default plan has no prices for the coming year.")
    return StoredPhrase.of(note, "no_prices_to_recommend")


def _too_few_bookings() -> StoredPhrase:
    note = Phrase("Nothing is recommended until there are {count} stays to learn from.", count=FEWEST_STAYS)
    return StoredPhrase.of(note, "too_few_stays_to_recommend_from")
