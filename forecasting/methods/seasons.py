"""What the calendar says of each night: holidays, Easter, and a season in which the hotel is shut."""

import holidays
import numpy as np
import pandas as pd
from dateutil.easter import EASTER_ORTHODOX, EASTER_WESTERN, easter

from forecasting.methods.events import unusual_nights
from forecasting.methods.history import YEAR, Flags, Floats, History, year_before

_ORTHODOX = {"BG", "BY", "CY", "GE", "GR", "MD", "ME", "MK", "RO", "RS", "RU", "UA"}
_SHORTEST_CLOSURE = 21


def eves_of_holidays(history: History) -> Floats:
    """Public holidays, the moving ones too, on the two days after each night."""
    if history.country not in holidays.list_supported_countries():
        return np.zeros(history.length)
    years = range(history.start.year, history.dates[-1].year + 2)
    days = pd.to_datetime(list(holidays.country_holidays(history.country, years=years)))
    next_day = (history.dates + pd.Timedelta(days=1)).isin(days)
    day_after = (history.dates + pd.Timedelta(days=2)).isin(days)
    return np.asarray(next_day.astype(np.float64) + day_after)


def nearness_of_easter(history: History) -> Floats:
    """Two columns: of the long weekend, and of the school holidays around it."""
    sundays = {
        year: easter(year, EASTER_ORTHODOX if history.country in _ORTHODOX else EASTER_WESTERN)
        for year in history.dates.year.unique()
    }
    days = np.array([(day - sundays[day.year]).days for day in history.dates.date])
    return np.column_stack([np.exp(-(((days + 2) / 4) ** 2)), np.exp(-((days / 10) ** 2))])


def closed_season(history: History, horizon: int) -> Flags:
    """The coming nights that lay in weeks without a guest in each of the last two years, as far as those
    are on record, and have no booking near them. A crisis closes no season.
    """
    nights, leads = history.ahead(horizon)
    before = year_before(nights, leads)
    empty = pd.Series((history.sold == 0) & ~unusual_nights(history)[: history.today + 1])
    empty_in_a_row = empty.groupby((~empty).cumsum()).transform("sum")
    was_shut = (empty & (empty_in_a_row >= _SHORTEST_CLOSURE)).to_numpy()
    shut_last_year = (before >= 0) & was_shut[before.clip(0)]
    not_open_the_year_before = (before < YEAR) | was_shut[(before - YEAR).clip(0)]
    is_habit = shut_last_year & not_open_the_year_before
    booked_nearby = pd.Series(history.books[:, 0]).rolling(15, 1, center=True).sum().to_numpy()[nights]
    return np.asarray(is_habit & (booked_nearby == 0))
