"""Automatic mode in the simulated market: the product's default settings, and every proposal accepted."""

import numpy as np

from benchmarks.prices.market.guests import NEVER
from benchmarks.prices.market.hotel import FIRST_DATE, MEASURED_FROM, NIGHTS
from benchmarks.prices.market.policy import Books, Changes, Decision, Policy
from forecasting.methods.prices.bounds import Bounds
from forecasting.methods.prices.price_settings import PriceSettings
from forecasting.methods.prices.proposals import MinStayProposal, PriceProposal
from forecasting.methods.prices.recommender import recommend
from forecasting.methods.prices.sales_record import (
    NOT_RELEASED,
    Calendar,
    CellChanges,
    SalesRecord,
    Stays,
    TurnedAway,
)

DAY_ZERO = FIRST_DATE.toordinal()
# The market lets no policy change the years of history.
SETTINGS = PriceSettings(bounds=Bounds(locked_nights=frozenset(range(DAY_ZERO, DAY_ZERO + MEASURED_FROM))))
# A hotel cannot know how many of those whom it turned away would have booked.
_ROOMS_FOR_A_TRACE = 0.3


def automatic() -> Policy:
    return _decide


def _decide(books: Books) -> Decision:
    found = recommend(sales_record(books), SETTINGS)
    return accepted(books, found.prices, found.min_stays)


def accepted(books: Books, prices: list[PriceProposal], min_stays: list[MinStayProposal]) -> Decision:
    decision = Decision(books.price.copy(), books.min_stay.copy())
    for price in prices:
        decision.price[price.room_type, price.night - DAY_ZERO] = float(price.price)
    for rule in min_stays:
        decision.min_stay[rule.room_type, rule.night - DAY_ZERO] = rule.min_stay
    return decision


def sales_record(books: Books) -> SalesRecord:
    """Without an occupancy forecast, whose models would take hours to fit so often."""
    bookings = books.bookings
    traces = books.traces
    unknown = np.full(NIGHTS - books.today, np.nan)
    return SalesRecord(
        today=DAY_ZERO + books.today,
        calendar=Calendar(
            first_night=DAY_ZERO,
            rooms=books.rooms,
            free=books.free,
            price=books.price,
            list_price=books.list_price,
            min_stay=books.min_stay,
            list_min_stay=np.ones_like(books.min_stay),
        ),
        stays=Stays(
            arrival=DAY_ZERO + bookings.arrival,
            nights=bookings.nights,
            room_type=bookings.room_type,
            booked_on=DAY_ZERO + bookings.booked_on,
            released_on=np.where(
                bookings.cancelled_on == NEVER, NOT_RELEASED, DAY_ZERO + bookings.cancelled_on
            ),
            is_contracted=np.zeros(len(bookings.arrival), dtype=bool),
        ),
        turned_away=TurnedAway(
            arrival=DAY_ZERO + traces.arrival,
            nights=traces.nights,
            asked_on=DAY_ZERO + traces.asked_on,
            rooms=np.full(len(traces.arrival), _ROOMS_FOR_A_TRACE),
        ),
        price_changes=_cell_changes(books.price_changes),
        min_stay_changes=_cell_changes(books.min_stay_changes),
        party_factor=np.ones(len(books.rooms)),
        forecast=unknown,
        is_overridden=np.zeros(len(unknown), dtype=bool),
        keep=unknown,
    )


def _cell_changes(changes: Changes) -> CellChanges:
    return CellChanges(
        made_on=DAY_ZERO + changes.made_on,
        night=DAY_ZERO + changes.night,
        room_type=changes.room_type,
        before=changes.before,
        after=changes.after,
        is_recommended=np.ones(len(changes.night), dtype=bool),
    )
