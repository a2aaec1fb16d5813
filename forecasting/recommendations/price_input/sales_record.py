"""The hotel as the recommender sees it."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta

import numpy as np

from forecasting.between_runs import share_kept
from forecasting.methods.booking_history import DAYS_LEARNT_FROM, HORIZON, Floats
from forecasting.methods.prices.sales_record import Calendar, SalesRecord
from forecasting.outlook import current_outlook
from forecasting.recommendations.price_input.booked_stays import booked_stays
from forecasting.recommendations.price_input.cell_history import CellHistory, shortest_stay
from forecasting.recommendations.price_input.turned_away import LostDemand, turned_away
from forecasting.recommendations.price_input.usual_party import party_factors
from reservations.catalogue import catalogue_of
from reservations.inventory.availability import Availability
from reservations.models import RatePlan, RoomType
from reservations.on_the_books import first_night
from reservations.pricing.rate_calendar import RateCalendar
from resort_core.dates import nights_between
from resort_core.models import Property


def stored_sales(
    hotel: Property, plan: RatePlan, types: Sequence[RoomType], requests: Sequence[LostDemand] = ()
) -> SalesRecord:
    """`plan` has prices of its own, and `types` become the calendar's rows.

    The calendar begins with the history: what lies before is not known, which is not the same as not sold.
    """
    today = hotel.business_date
    first = max(min(first_night() or today, today), today - timedelta(DAYS_LEARNT_FROM))
    last = today + timedelta(HORIZON - 1)
    rows = {room_type.pk: row for row, room_type in enumerate(types)}
    rates = RateCalendar(first, last, hotel.currency)
    calendar = _calendar(hotel, plan, types, rates, nights_between(first, last + timedelta(1)))
    history = CellHistory(rows, first, last)
    forecast, overrides, keep = _forecast(hotel)
    return SalesRecord(
        today=today.toordinal(),
        calendar=calendar,
        stays=booked_stays(rows, first),
        turned_away=turned_away(requests, first, today),
        price_changes=history.of_prices(plan.pk),
        min_stay_changes=history.of_min_stays(plan.pk, rates),
        party_factor=party_factors(
            catalogue_of(hotel), plan, types, calendar.list_price[:, -HORIZON:], today
        ),
        forecast=forecast,
        is_overridden=overrides > 0,
        keep=keep,
    )


def _calendar(
    hotel: Property, plan: RatePlan, types: Sequence[RoomType], rates: RateCalendar, nights: Sequence[date]
) -> Calendar:
    availability = Availability(hotel, nights[0], nights[-1] + timedelta(1))
    listed = rates.as_listed()

    def grid(cell: Callable[[int, date], object], dtype: type) -> np.ndarray:
        """None becomes NaN."""
        return np.array([[cell(room_type.pk, night) for night in nights] for room_type in types], dtype=dtype)

    return Calendar(
        first_night=nights[0].toordinal(),
        rooms=grid(availability.supply.on, int).clip(0),
        free=grid(availability.free, int),
        price=grid(lambda pk, night: rates.rate(plan, pk, night), float),
        list_price=grid(lambda pk, night: listed.rate(plan, pk, night), float),
        min_stay=grid(lambda pk, night: shortest_stay(rates.binding(plan, pk, night)), int),
        list_min_stay=grid(lambda pk, night: shortest_stay(listed.binding(plan, pk, night)), int),
    )


def _forecast(hotel: Property) -> Floats:
    """Three rows from tonight on: the rooms forecast, 1 for an override, and the share of the books kept.

    It is the published forecast as the pages show it, moved by what has been booked since.
    """
    figures = np.full((3, HORIZON), np.nan)
    outlook = current_outlook(hotel)
    for lead, night in enumerate(outlook.nights[:HORIZON] if outlook else []):
        keep = share_kept(night.published.keep, night.time_left)
        figures[:, lead] = (night.forecast, night.override is not None, keep)
    return figures
