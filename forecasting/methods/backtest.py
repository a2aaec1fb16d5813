"""Forecasts from past days, as one long table, and its errors."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

import pandas as pd

from forecasting.methods.backtest_methods import METHODS
from forecasting.methods.base import Forecast, Forecaster
from forecasting.methods.booking_history import History
from forecasting.methods.hotel_facts import HotelFacts

REFIT_EVERY = 4


class PastForecast(NamedTuple):
    """The forecast from one origin, and what made it."""

    method: str
    history: History
    forecaster: Forecaster
    forecast: Forecast

    def rows(self) -> pd.DataFrame:
        origin = self.history.origin
        return pd.DataFrame(
            {
                "method": self.method,
                "origin": pd.Timestamp(origin),
                "night": pd.date_range(origin + timedelta(1), periods=len(self.forecast.rooms)),
                "forecast": self.forecast.rooms,
                "low": self.forecast.low,
                "high": self.forecast.high,
            }
        ).astype({"low": float, "high": float})


def past_forecasts(
    nights: pd.DataFrame,
    *,
    method: str,
    origins: Sequence[date],
    horizon: int,
    rooms: int,
    country: str,
    facts_on: Callable[[date], HotelFacts] | None = None,
) -> Iterator[PastForecast]:
    """`facts_on` says what the hotel knew on a day besides its reservations."""
    for index, origin in enumerate(origins):
        facts = facts_on(origin) if facts_on else None
        history = History.as_of(nights, origin=origin, rooms=rooms, country=country, facts=facts)
        if index % REFIT_EVERY == 0:
            forecaster = METHODS[method](history)
        yield PastForecast(method, history, forecaster, forecaster.forecast(history, horizon))


def backtest(
    nights: pd.DataFrame,
    *,
    method: str,
    origins: Sequence[date],
    horizon: int,
    rooms: int,
    country: str,
    facts_on: Callable[[date], HotelFacts] | None = None,
) -> Iterator[pd.DataFrame]:
    """One frame per origin."""
    made = past_forecasts(
        nights,
        method=method,
        origins=origins,
        horizon=horizon,
        rooms=rooms,
        country=country,
        facts_on=facts_on,
    )
    return map(PastForecast.rows, made)


def rooms_sold(nights: pd.DataFrame) -> pd.Series:
    """By night, for those that sold any."""
    return nights.night[nights.released_on.isna()].value_counts()


def with_outcomes(predictions: pd.DataFrame, nights: pd.DataFrame, last_night: date) -> pd.DataFrame:
    """The predictions up to `last_night`, with their `lead`, the `actual` rooms and the absolute `error`.

    `inside` is 1 where the interval held, 0 where it did not, and NaN where there was none.
    """
    rows = predictions[predictions.night <= pd.Timestamp(last_night)]
    actual = rows.night.map(rooms_sold(nights)).fillna(0)
    return rows.assign(
        lead=(rows.night - rows.origin).dt.days,
        actual=actual,
        error=(rows.forecast - actual).abs(),
        inside=actual.between(rows.low, rows.high).astype(float).where(rows.low.notna()),
    )


def errors(predictions: pd.DataFrame, nights: pd.DataFrame, last_night: date) -> pd.DataFrame:
    """By method, over the nights up to `last_night`."""
    rows = with_outcomes(predictions, nights, last_night)
    measures = {
        "MAE": rows.error,
        "1-7 days": rows.error.where(rows.lead <= 7),
        "8-30": rows.error.where(rows.lead.between(8, 30)),
        "31+": rows.error.where(rows.lead > 30),
        "MAPE %": 100 * rows.error / rows.actual.where(rows.actual > 0),
        "In interval %": 100 * rows.inside,
    }
    table = pd.DataFrame(measures).groupby(rows.method).mean()
    return table.assign(Nights=rows.method.value_counts()).sort_values("MAE")
