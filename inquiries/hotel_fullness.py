"""How full the hotel was when each request came in. Only workers import this."""

from datetime import timedelta

import numpy as np
import pandas as pd
from django.db.models import Count, Q

from reservations.catalogue import catalogue_of
from reservations.models import Night
from resort_core.models import Property

_NIGHTS_LOOKED_AT = 14
# More days than lie between any two dates, so that a night and a day make one sortable number.
_SPAN = 1_000_000


def fullness_when_asked(requests: pd.DataFrame, hotel: Property) -> "pd.Series[float]":
    """The stay's fullest night, as the books stood the evening before the request. Closed is full."""
    dated = requests[requests.arrival.notna() & (requests.departure > requests.arrival)]
    if dated.empty:
        return pd.Series(np.nan, requests.index)
    first = dated.arrival.min().date()
    last = dated.arrival.max().date() + timedelta(_NIGHTS_LOOKED_AT)
    nights = Night.objects.filter(date__range=(first, last), booked_on__isnull=False)
    changes = [(0, 0)]
    for field, sign, only in (("booked_on", 1, Q()), ("released_on", -1, Q(released_on__isnull=False))):
        counted = nights.filter(only).values_list("date", field).annotate(Count("pk"))
        for night, day, count in counted.iterator():
            changes.append(((night - first).days * _SPAN + day.toordinal(), sign * count))
    keys, counts = np.array(sorted(changes)).T
    running = np.cumsum(counts)
    catalogue = catalogue_of(hotel)
    rooms = np.array([catalogue.open_rooms(first + timedelta(n)) for n in range((last - first).days + 1)])
    asked_on = np.array([moment.toordinal() for moment in dated.received_at])
    start = (dated.arrival - pd.Timestamp(first)).dt.days.to_numpy()
    length = (dated.departure - dated.arrival).dt.days.to_numpy()
    fullest = np.zeros(len(dated))
    for step in range(_NIGHTS_LOOKED_AT):
        night = start + np.minimum(step, length - 1)
        # The running sum up to the request, less what all earlier nights add to it.
        up_to_request = running[np.searchsorted(keys, night * _SPAN + asked_on) - 1]
        of_earlier_nights = running[np.searchsorted(keys, night * _SPAN, side="right") - 1]
        books = up_to_request - of_earlier_nights
        fullest = np.maximum(fullest, np.where(rooms[night] > 0, books / np.maximum(rooms[night], 1), 1))
    return pd.Series(np.minimum(fullest, 1), dated.index).reindex(requests.index)
