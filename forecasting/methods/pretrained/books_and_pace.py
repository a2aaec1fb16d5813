"""Inputs from the books: of the night and its neighbours, and the pace of the whole hotel."""

import numpy as np

from forecasting.methods.booking_history import YEAR, Floats, Integers
from forecasting.methods.pretrained.nights_at_lead import Columns, NightsAtLead
from forecasting.methods.pretrained.running_means import RunningMeans

_RANGES_OF_LEADS = ((1, 7), (8, 21), (22, 49), (50, 100))


def own_books(view: NightsAtLead) -> Columns:
    hotel = view.hotel
    lead = view.lead
    origin = view.origin
    firm = view.firm[view.asked]
    week = view.week[view.asked]
    month = view.month[view.asked]
    capacity = np.minimum(view.capacity[view.asked], 2.5 * view.scale)
    # How the night filled, day by day. A large step is a group, which says little about demand.
    curve = hotel.firm[lead : lead + 150, view.asked]
    steps = curve[:-1] - curve[1:]
    rooms = [
        firm,
        week,
        month,
        capacity,
        np.sqrt(np.maximum(firm, 0) * view.scale),
        np.sqrt(np.maximum(capacity - firm, 0) * view.scale),
        2 * (hotel.books[lead, view.asked] - firm),
        *(3 * (firm - hotel.seen(origin - days, lead + days)) for days in (1, 3, 7, 14, 28, 56)),
        3 * view.pace[view.asked],
        3 * (week - hotel.seen_between(origin - 7, lead + 4, lead + 10)),
        3 * (month - hotel.seen_between(origin - 21, lead + 7, lead + 35)),
        *(2 * (hotel.seen(origin, lead + shift) - firm) for shift in (-14, -7, -3, -2, -1, 1, 2, 3, 7, 14)),
        hotel.seen_between(origin, lead - 14, lead - 1),
        hotel.seen_between(origin, lead + 1, lead + 14),
        hotel.most_between(origin, lead - 3, lead + 3),
        view.fullest_nearby,
        2 * np.maximum(steps - 1.5 - 0.025 * view.scale, 0).sum(axis=0),
        3 * np.maximum(-steps, 0).sum(axis=0),
        3 * steps.max(axis=0, initial=0),
    ]
    return Columns(rooms)


def ceiling(view: NightsAtLead) -> Columns:
    """What a full night sells. Rooms may be out of use without the records saying so."""
    origin = view.origin
    known, (mean, square) = view.full_nights.lately(origin, 14, 56, YEAR)
    most = [view.most_sold(nights)[origin] for nights in (7, 21, 63, YEAR + 7)]
    rooms = [
        *most,
        *(5 * np.minimum(view.scale - each, 0.3 * view.scale) for each in most),
        view.hotel.most_between(origin, 1, 21),
        *(10 * (view.scale - mean) * (known > 0)),
        *(20 * np.sqrt(np.maximum(square - mean**2, 0))),
    ]
    # Three weeks that all sold the same have met a limit.
    recent = view.sold[np.maximum(origin - np.arange(21)[:, None], 0)]
    rooms += [*(3 * (most[1] - np.sort(recent, axis=0)[[0, 10, 15, 18]]))]
    # The rooms that the records do know of, on those nights against this one.
    capacities = RunningMeans([view.capacity], view.is_usual)
    last_year = view.asked - YEAR
    first = np.array([origin - 6, origin - 27, last_year - 3])
    on_record, (capacity,) = capacities.over(first, np.array([origin, origin, last_year + 3]), origin)
    more_rooms = view.log_ratio(view.capacity[view.asked], capacity) * (on_record > 0)
    return Columns(rooms, [*(2 * known), *(3 * more_rooms)])


def pace(view: NightsAtLead) -> Columns:
    """The books of all coming nights, beside those of a month and of a year ago."""
    hotel = view.hotel
    origin = view.origin
    knows_last_year = (origin - YEAR - 14 >= view.first_curve).astype(float)
    year_ago = np.maximum(origin - YEAR, 0)

    def booked(day: Integers, first: int, last: int) -> tuple[Floats, Floats]:
        """In all, and in the last two weeks."""
        books = hotel.seen_between(day, first, last)
        return books, books - hotel.seen_between(day - 14, first + 14, last + 14)

    columns = Columns(plain=[knows_last_year])
    for leads in _RANGES_OF_LEADS:
        books, new = booked(origin, *leads)
        month_ago, new_month_ago = booked(origin - 28, *leads)
        last_year, new_last_year = booked(year_ago, *leads)
        columns.rooms += [books, 3 * new, 3 * (new - new_month_ago)]
        columns.plain += [
            view.log_ratio(books, month_ago),
            knows_last_year * view.log_ratio(books, last_year),
            knows_last_year * view.log_ratio(new, new_last_year),
        ]

    # A day's bookings for all shorter leads are the freshest measure of pickup.
    days = view.night
    lead = view.lead
    made = lead * (hotel.seen_between(days, 0, lead - 1) - hotel.seen_between(days - 1, 1, lead))
    by_day = RunningMeans([made], days >= view.first_curve)
    columns.rooms += [*(2 * by_day.lately(origin, 7, 14, 28).of[0])]
    columns.rooms += [*(2 * knows_last_year * by_day.lately(year_ago, 7, 14, 28).of[0])]
    return columns
