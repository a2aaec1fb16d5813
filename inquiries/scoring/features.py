"""What was known about a request when it came in."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

_MOMENTS = ("received_at", "answered_at", "booked_at")
_DAYS = ("arrival", "departure")
CATEGORIES = ["country", "language", "source"]
COLUMNS = ("reference", "guest_key", *_MOMENTS, *_DAYS, "adults", "children_ages", *CATEGORIES)
_AGE_BANDS = {"children_0_3": (0, 3), "children_4_10": (4, 10), "children_11_17": (11, 17)}
# A guest's requests and bookings within this span are taken to be about one trip.
_TRIP = np.timedelta64(14, "D")


def requests_frame(rows: Iterable[tuple[Any, ...]], time_zone: str) -> pd.DataFrame:
    """From tuples in the order of `COLUMNS`. Moments become the property's wall-clock time."""
    frame = pd.DataFrame.from_records(list(rows), columns=COLUMNS)
    for name in _MOMENTS:
        frame[name] = pd.to_datetime(frame[name], utc=True).dt.tz_convert(time_zone).dt.tz_localize(None)
    for name in _DAYS:
        frame[name] = pd.to_datetime(frame[name])
    return frame.astype({"adults": float} | dict.fromkeys(_MOMENTS, "datetime64[us]"))


def features(requests: pd.DataFrame) -> pd.DataFrame:
    """`requests` must hold the earlier requests of its guests too."""
    season = 2 * np.pi * requests.arrival.dt.day_of_year / 365.25
    columns: dict[str, Any] = {
        "lead_time": np.log1p((requests.arrival - requests.received_at.dt.normalize()).dt.days.clip(lower=0)),
        "nights": np.log1p((requests.departure - requests.arrival).dt.days),
        "adults": np.log1p(requests.adults),
        "season_sin": np.sin(season),
        "season_cos": np.cos(season),
        "weekend_arrival": requests.arrival.dt.day_of_week.isin((4, 5)),
    }
    for name, (youngest, oldest) in _AGE_BANDS.items():
        columns[name] = [sum(youngest <= age <= oldest for age in ages) for ages in requests.children_ages]
    numbers = pd.DataFrame(columns, index=requests.index).join(_guest_history(requests)).astype(float)
    return numbers.join(requests[CATEGORIES].astype(str).apply(lambda values: values.str.casefold()))


def _guest_history(requests: pd.DataFrame) -> pd.DataFrame:
    """Counts only what had happened strictly before each request."""
    received, booked = requests.received_at.to_numpy(), requests.booked_at.to_numpy()
    counts = np.zeros((len(requests), 4))
    hours_since = np.full(len(requests), np.nan)
    for key, rows in requests.groupby("guest_key").indices.items():
        if not key or len(rows) == 1:
            continue
        now = received[rows]
        asked, bought = np.sort(now), np.sort(booked[rows][~np.isnat(booked[rows])])
        for column, moments in enumerate((asked, bought)):
            before_trip = np.searchsorted(moments, now - _TRIP)
            counts[rows, 2 * column] = before_trip
            counts[rows, 2 * column + 1] = np.searchsorted(moments, now) - before_trip
        previous = np.searchsorted(asked, now) - 1
        hours_since[rows] = np.where(previous >= 0, (now - asked[previous]) / np.timedelta64(1, "h"), np.nan)
    names = ["earlier_requests", "recent_requests", "earlier_bookings", "recent_bookings"]
    history = pd.DataFrame(np.log1p(counts), index=requests.index, columns=names)
    return history.assign(hours_since_request=np.log1p(hours_since))
