"""What was known about a request when it came in."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

_MOMENTS = ("received_at", "answered_at", "booked_at")
_DAYS = ("arrival", "departure")
CATEGORIES = ["country", "language", "source"]
COLUMNS = (
    "reference",
    "guest_key",
    "phone",
    *_MOMENTS,
    *_DAYS,
    "adults",
    "children_ages",
    *CATEGORIES,
    "message",
)
_AGE_BANDS = {"children_0_3": (0, 3), "children_4_10": (4, 10), "children_11_17": (11, 17)}
_HISTORY = [
    "earlier_requests",
    "recent_requests",
    "earlier_bookings",
    "recent_bookings",
    "hours_since_request",
    "same_stay_asked",
    "same_stay_booked",
]
# A guest's requests and bookings within this span are taken to be about one trip.
_TRIP = np.timedelta64(14, "D")
_MOST_COMPARED = 50

# The features that tell of one thing, which a reason then names.
TOPICS = {
    "lead_time": ["lead_time"],
    "nights": ["nights"],
    "party": ["adults", *_AGE_BANDS],
    "season": ["season_sin", "season_cos"],
    "weekday": ["weekend_arrival"],
    "history": _HISTORY,
    "stays": ["earlier_stays"],
    "fullness": ["fullness"],
    "message": ["message_length", "wording"],
    **{name: [name] for name in CATEGORIES},
}


def requests_frame(rows: Iterable[tuple[Any, ...]], time_zone: str) -> pd.DataFrame:
    """From tuples in the order of `COLUMNS`. Moments become the property's wall-clock time.

    `earlier_stays` and `fullness` are left empty, for a caller that has the property's books to fill in.
    """
    frame = pd.DataFrame.from_records(list(rows), columns=COLUMNS)
    for name in _MOMENTS:
        frame[name] = pd.to_datetime(frame[name], utc=True).dt.tz_convert(time_zone).dt.tz_localize(None)
    for name in _DAYS:
        frame[name] = pd.to_datetime(frame[name])
    frame = frame.astype(
        {"adults": float, "message": str} | dict.fromkeys((*_MOMENTS, *_DAYS), "datetime64[us]")
    )
    return frame.assign(earlier_stays=0.0, fullness=np.nan)


def features(requests: pd.DataFrame) -> pd.DataFrame:
    """`requests` must hold the earlier requests of its guests too. The message is still text."""
    season = 2 * np.pi * requests.arrival.dt.day_of_year / 365.25
    columns: dict[str, Any] = {
        "lead_time": np.log1p((requests.arrival - requests.received_at.dt.normalize()).dt.days.clip(lower=0)),
        "nights": np.log1p((requests.departure - requests.arrival).dt.days.clip(lower=0)),
        "adults": np.log1p(requests.adults),
        "season_sin": np.sin(season),
        "season_cos": np.cos(season),
        "weekend_arrival": requests.arrival.dt.day_of_week.isin((4, 5)),
        "earlier_stays": np.log1p(requests.earlier_stays),
        "fullness": requests.fullness,
        "message_length": np.log1p(requests.message.str.len()),
    }
    for name, (youngest, oldest) in _AGE_BANDS.items():
        columns[name] = [sum(youngest <= age <= oldest for age in ages) for ages in requests.children_ages]
    numbers = pd.DataFrame(columns, index=requests.index).join(_guest_history(requests)).astype(float)
    names = requests[CATEGORIES].astype(str).apply(lambda values: values.str.casefold())
    return numbers.join(names).assign(message=requests.message)


def _guest_history(requests: pd.DataFrame) -> pd.DataFrame:
    """Counts only what had happened strictly before each request."""
    received = requests.received_at.to_numpy()
    booked = requests.booked_at.to_numpy()
    arrival = requests.arrival.to_numpy()
    departure = requests.departure.to_numpy()
    counts = {name: np.zeros(len(requests)) for name in _HISTORY}
    counts["hours_since_request"][:] = np.nan
    for key, unsorted in requests.groupby("guest_key").indices.items():
        if not key or len(unsorted) == 1:
            continue
        rows = np.asarray(unsorted)[np.argsort(received[unsorted], kind="stable")]
        now = received[rows]
        bookings = np.sort(booked[rows][~np.isnat(booked[rows])])
        for what, moments in (("requests", now), ("bookings", bookings)):
            before_trip = np.searchsorted(moments, now - _TRIP)
            counts[f"earlier_{what}"][rows] = before_trip
            counts[f"recent_{what}"][rows] = np.searchsorted(moments, now) - before_trip
        for row, asked in zip(rows, np.searchsorted(now, now), strict=True):
            if asked:
                earlier = rows[max(asked - _MOST_COMPARED, 0) : asked]
                overlaps = (arrival[earlier] < departure[row]) & (arrival[row] < departure[earlier])
                counts["hours_since_request"][row] = (received[row] - now[asked - 1]) / np.timedelta64(1, "h")
                counts["same_stay_asked"][row] = overlaps.sum()
                counts["same_stay_booked"][row] = (overlaps & (booked[earlier] < received[row])).any()
    return pd.DataFrame({name: np.log1p(count) for name, count in counts.items()}, index=requests.index)
