"""What the calendar says of each night: public holidays and Easter."""

import holidays
import numpy as np
import pandas as pd
from dateutil.easter import EASTER_ORTHODOX, EASTER_WESTERN, easter

from forecasting.methods.booking_history import Floats, History

_ORTHODOX = {"BG", "BY", "CY", "GE", "GR", "MD", "ME", "MK", "RO", "RS", "RU", "UA"}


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
