"""From what is known of a hotel to the prices and minimum stays that are proposed."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from forecasting.methods.booking_history import Floats, Integers
from forecasting.methods.prices.booked_stays import LENGTHS, Span, with_booking_days
from forecasting.methods.prices.demand import Demand, by_night, following_forecast
from forecasting.methods.prices.min_stays import propose_min_stays
from forecasting.methods.prices.night_prices import night_prices
from forecasting.methods.prices.price_proposals import propose_prices
from forecasting.methods.prices.price_range import may_rise, price_range
from forecasting.methods.prices.price_settings import PriceSettings
from forecasting.methods.prices.proposals import MinStayProposal, PriceProposal, Response
from forecasting.methods.prices.response import elasticity_of
from forecasting.methods.prices.sale import Sale
from forecasting.methods.prices.sales_record import SalesRecord
from forecasting.methods.prices.unconstrained import estimate_demand

# With fewer stays on record, any estimate of demand would be a guess.
FEWEST_STAYS = 30


@dataclass(frozen=True)
class Recommendations:
    """Arrays have a row for each room type, and a column for each night from tonight on, up to a year."""

    # Only what should change.
    prices: list[PriceProposal]
    min_stays: list[MinStayProposal]
    response: Response
    sale: Sale
    # Whether there were enough stays to go by.
    has_history: bool = True

    @cached_property
    def demand(self) -> Floats:
        """The rooms that would still be booked and kept at today's prices, if there were no end of them.

        NaN where that is not known, for want of history or of a price.
        """
        sale = self.sale
        rooms = by_night(sale.allowed_stays * sale.share_who_book(sale.price))
        return np.where(sale.is_offered & self.has_history, rooms, np.nan)

    @cached_property
    def returning(self) -> Integers:
        """The rooms that cancellations are expected to give back."""
        return np.rint(self.sale.demand.returning).astype(np.int64)

    @cached_property
    def ladders(self) -> Floats:
        """At [room type, night, k], what the k-th room that is left is worth at today's prices.

        In money and net of the room's cost. It falls with k, and rung 0 is infinite.
        """
        return self.sale.displaced()


def recommend(record: SalesRecord, settings: PriceSettings) -> Recommendations:
    record = replace(record, stays=with_booking_days(record.stays, record.today))
    response = Response(settings.loss_percent)
    span = Span.of(record)
    if not span.ahead or (span.has(record.stays.arrival) & ~record.stays.is_contracted).sum() < FEWEST_STAYS:
        nothing = np.zeros((len(record.party_factor), span.ahead))
        demand = Demand(nothing[..., None] * LENGTHS, nothing, nothing, np.zeros(span.ahead))
        sale = Sale(record, demand, elasticity_of(response), settings.room_cost)
        return Recommendations([], [], response, sale, has_history=False)

    demand, response = estimate_demand(record, span, response)
    sale = Sale(record, following_forecast(demand, record), elasticity_of(response), settings.room_cost)
    nights = night_prices(sale, *price_range(sale, settings.bounds))
    longest = np.where(may_rise(sale), settings.longest_min_stay, 1)
    min_stays = propose_min_stays(sale, nights.worth, nights.wanted, longest)
    unlocked = [each for each in min_stays if each.night not in settings.bounds.locked_nights]
    return Recommendations(propose_prices(sale, settings.bounds, nights), unlocked, response, sale)
