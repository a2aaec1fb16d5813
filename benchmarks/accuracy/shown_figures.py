"""Revenue, guests and rooms by type as the pages show them, beside the books plus last year's pickup."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from forecasting.between_runs import live_night
from forecasting.breakdown import Breakdown, PriceFacts
from forecasting.methods.backtest import PastForecast
from forecasting.methods.base import Forecast
from forecasting.methods.baselines import with_last_years_pickup
from forecasting.methods.booking_history import Floats
from forecasting.methods.occupancy_forecast import OccupancyForecaster
from forecasting.methods.pickup_prices_and_mix import guests_of
from forecasting.rooms_sold import Booked
from forecasting.types_and_segments import mix_at, split_night

# A figure has columns: "types" one for each room type, and the others a single one without a name.
Columns = dict[tuple[str, str], Floats]


def shown_figures(made: PastForecast, sizes: Mapping[str, int]) -> Columns:
    """For each coming night, right after the run. `sizes` has the rooms of each type.

    A file knows no taxes and no price of board, so all of a price counts as room revenue.
    """
    history = made.history
    if isinstance(made.forecaster, OccupancyForecaster):
        chance = made.forecaster.chance_today(history)
    else:
        chance = history.is_kept.astype(np.float64)
    breakdown = Breakdown(history, chance)
    mix = breakdown.by_type()
    limits = {key: float(rooms) for key, rooms in sizes.items()}
    coming = history.nights[history.is_kept & (history.night > history.today)]
    guests = coming.assign(guests=guests_of(coming)).groupby("night").guests.sum()
    books = _books_by_type(coming)
    # The interval has no bearing on these figures, and some methods have none.
    forecast = Forecast(made.forecast.rooms, made.forecast.rooms, made.forecast.rooms)
    rows = []
    for place, published in enumerate(breakdown.nights(forecast, PriceFacts())):
        day = pd.Timestamp(published.date)
        by_type = books.get(day, {})
        night = live_night(
            published,
            Booked(published.books, sum(booked.value for booked in by_type.values())),
            held={},
            capacity=published.capacity,
            time_left=1,
            books_last_year=None,
            override=None,
        )
        parts = split_night(night, by_type, {}, mix_at(mix, place), limits)
        row = {("revenue", ""): night.revenue, ("guests", ""): night.guests(guests.get(day, 0))}
        rows.append(row | {("types", key): part.rooms for key, part in parts.items()})
    return {column: np.array([row[column] for row in rows]) for column in rows[0]}


def figure_errors(made: PastForecast, sold: pd.DataFrame) -> pd.DataFrame:
    """A row for each figure and night, with the absolute `error` and the baseline's. The types' are added up.

    A file does not say how many rooms a type has. So any type may fill the hotel, and a guest counts
    for the type that was booked, as in `sold`.
    """
    history = made.history
    shown = shown_figures(made, dict.fromkeys(history.nights.room_type.cat.categories, history.rooms))
    nights, leads = history.ahead(len(made.forecast.rooms))
    days = history.dates[nights]
    frames = []
    for column, per_room in _per_room(history.nights).items():
        actual = sold[column].reindex(days, fill_value=0).to_numpy()
        baseline = with_last_years_pickup(history.curves(per_room), nights, leads).clip(0)
        errors = {"error": np.abs(shown[column] - actual), "baseline": np.abs(baseline - actual)}
        frames.append(pd.DataFrame({"part": column[0], "night": days, "lead": leads, **errors}))
    return pd.concat(frames).groupby(["part", "night", "lead"], as_index=False).sum(min_count=1)


def sold_figures(nights: pd.DataFrame) -> pd.DataFrame:
    """What each night had in the end."""
    kept = nights[nights.released_on.isna()]
    return pd.DataFrame(_per_room(kept)).groupby(kept.night.to_numpy()).sum()


def _per_room(rows: pd.DataFrame) -> Columns:
    columns = {("revenue", ""): rows.price.to_numpy(), ("guests", ""): guests_of(rows)}
    for key in rows.room_type.cat.categories:
        columns["types", key] = (rows.room_type == key).to_numpy(dtype=float)
    return columns


def _books_by_type(rows: pd.DataFrame) -> dict[pd.Timestamp, dict[str, Booked]]:
    sums = rows.groupby(["night", "room_type"], observed=True).price.agg(["size", "sum"]).reset_index()
    books: dict[pd.Timestamp, dict[str, Booked]] = {}
    for day, key, rooms, value in sums.itertuples(index=False):
        books.setdefault(day, {})[key] = Booked(rooms, value)
    return books
