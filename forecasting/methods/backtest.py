"""Forecasts from past days, as one long table, and its errors."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta

import pandas as pd

from forecasting.methods.backtest_methods import METHODS
from forecasting.methods.booking_history import History

REFIT_EVERY = 4


def backtest(
    nights: pd.DataFrame, *, method: str, origins: Sequence[date], horizon: int, rooms: int, country: str
) -> Iterator[pd.DataFrame]:
    """One frame per origin."""
    for index, origin in enumerate(origins):
        history = History.as_of(nights, origin=origin, rooms=rooms, country=country)
        if index % REFIT_EVERY == 0:
            forecaster = METHODS[method](history)
        forecast = forecaster.forecast(history, horizon)
        yield pd.DataFrame(
            {
                "method": method,
                "origin": pd.Timestamp(origin),
                "night": pd.date_range(origin + timedelta(1), periods=horizon),
                "forecast": forecast.rooms,
                "low": forecast.low,
                "high": forecast.high,
            }
        ).astype({"low": float, "high": float})


def errors(predictions: pd.DataFrame, nights: pd.DataFrame, last_night: date) -> pd.DataFrame:
    """By method, over the nights up to `last_night`."""
    rows = predictions[predictions.night <= pd.Timestamp(last_night)]
    actual = rows.night.map(nights.night[nights.released_on.isna()].value_counts()).fillna(0)
    error = (rows.forecast - actual).abs()
    lead = (rows.night - rows.origin).dt.days
    measures = {
        "MAE": error,
        "1-7 days": error.where(lead <= 7),
        "8-30": error.where(lead.between(8, 30)),
        "31+": error.where(lead > 30),
        "MAPE %": 100 * error / actual.where(actual > 0),
        "In interval %": 100 * actual.between(rows.low, rows.high).where(rows.low.notna()).astype(float),
    }
    table = pd.DataFrame(measures).groupby(rows.method).mean()
    return table.assign(Nights=rows.method.value_counts()).sort_values("MAE")
