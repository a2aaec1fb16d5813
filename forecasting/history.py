"""The table of nights that forecasters read, from the database or from a file's rows."""

from collections.abc import Iterable
from datetime import date, timedelta

import pandas as pd
from django.db.models import Q

from forecasting.methods.history import DAYS_LEARNT_FROM, HORIZON, History, nights_frame
from reservations.importing.rows import StayRow, nights_of
from reservations.models import Night
from reservations.rooms import rooms_in_service
from resort.core.models import Property


def stored_history(house: Property) -> History:
    """As of the end of yesterday, so that the first night forecast is tonight."""
    origin = house.business_date - timedelta(1)
    nights = Night.objects.filter(
        date__range=(origin - timedelta(DAYS_LEARNT_FROM), origin + timedelta(HORIZON))
    )
    rows = nights.annotate(is_dated=Q(stay__reservation__booked_on__isnull=False)).values_list(
        "date", "booked_on", "released_on", "stay__reservation__segment", "is_dated"
    )
    frame = nights_frame(rows.iterator(10_000))
    # A run during the day must not miss what has been booked or cancelled since the morning.
    end = pd.Timestamp(origin)
    for column in ("booked_on", "released_on"):
        frame[column] = frame[column].mask(frame[column] > end, end)
    return History.as_of(frame, origin=origin, rooms=rooms_in_service().count(), country=house.country)


def nights_of_rows(rows: Iterable[StayRow]) -> pd.DataFrame:
    return nights_frame(
        (night.date, night.booked_on, night.released_on, row.segment, row.booked_on is not None)
        for row in rows
        # Prices are not used, so any currency does.
        for night in nights_of(row, date.max, "XXX")
    )
