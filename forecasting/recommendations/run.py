"""Makes the list from the books and the forecast as they stand. Only workers import this."""

from collections.abc import Sequence

import numpy as np

from forecasting.methods.booking_history import HORIZON
from forecasting.methods.prices.proposals import Response
from forecasting.methods.prices.recommender import recommend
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
    if not record.stays.arrival.size:
        return _publish_nothing(hotel, _no_bookings())

    type_ids = [room_type.pk for room_type in types]
    result = recommend(record, price_settings(type_ids))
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
    """An earlier list must not outlive what it rested on."""
    assumed = Response(price_settings([]).loss_percent)
    publish(today=hotel.business_date, plan_id=None, type_ids=[], proposals=[], response=assumed)
    return why


def _no_prices() -> StoredPhrase:
    note = Phrase("Nothing is recommended, because the default plan has no prices for the coming year.")
    return StoredPhrase.of(note, "no_prices_to_recommend")


def _no_bookings() -> StoredPhrase:
    note = Phrase("Nothing is recommended, because there are no bookings to learn from yet.")
    return StoredPhrase.of(note, "no_bookings_to_recommend_from")
