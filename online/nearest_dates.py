"""The nearest dates that can be booked, for a search that found nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal
from itertools import islice

from online.booking_window import first_arrival, last_departure
from online.room_search import Search, Shop
from reservations.models import RatePlan
from resort_core.models import Property

_DAYS_AROUND = 60
_OTHER_DATES = 4


def nearest_dates(
    hotel: Property, search: Search, max_nights: int, plans: Sequence[RatePlan] = ()
) -> list[tuple[Search, Decimal]]:
    """Each with its first room's lowest price. A minimum stay makes a stay longer."""
    first = max(first_arrival(hotel), search.arrival - timedelta(_DAYS_AROUND))
    last = min(search.departure + timedelta(_DAYS_AROUND + max_nights), last_departure(hotel))
    if last <= first:
        return []
    shop = Shop(hotel, first, last, plans=plans)

    def candidates() -> Iterator[Search]:
        # The nearest first, and of two that are equally near, the later.
        shifts = sorted(range(-_DAYS_AROUND, _DAYS_AROUND + 1), key=lambda shift: (abs(shift), -shift))
        for shift in shifts:
            arrival = search.arrival + timedelta(shift)
            if arrival < first:
                continue
            moved = replace(search, arrival=arrival, departure=search.departure + timedelta(shift))
            minimum_stay = min(shop.shortest_stay(moved), max_nights)
            nights = max(len(search.nights), minimum_stay)
            yield replace(moved, departure=arrival + timedelta(nights))

    bookable = (other for other in candidates() if other.departure <= last and shop.fits(other))
    nearest = sorted(islice(bookable, _OTHER_DATES), key=lambda other: other.arrival)
    return [(other, shop.offers(other)[0].lowest) for other in nearest]
