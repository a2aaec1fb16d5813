"""The share of the guests whose schools at home are closed."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
import pandas as pd
from babel import Locale
from babel.lists import format_list

from forecasting.methods.booking_history import Floats, History
from forecasting.methods.home_regions import by_region
from forecasting.methods.remarks import Remark
from forecasting.methods.school_calendars import days_off

# A country that sends fewer of the guests counts too, but is not worth naming.
_SMALLEST_NAMED = 0.02


def school_holidays(history: History) -> Floats:
    """For each night of the history, from 0 to 1."""
    return share_on_holiday(_homes(history), history.dates)


def share_on_holiday(homes: Mapping[str, float], nights: pd.DatetimeIndex) -> Floats:
    """On the day after each night. `homes` has the guests' shares, such as {"DE": 0.5, "AT-9": 0.1}.

    Guests from a country without a school calendar are never on holiday.
    """
    shares = np.zeros(len(nights))
    if nights.empty:
        return shares
    days = nights + pd.Timedelta(days=1)
    first_year = days.min().year
    last_year = days.max().year
    positions = (days - pd.Timestamp(first_year, 1, 1)).days.to_numpy()
    for (country, region), share in by_region(homes).items():
        shares += share * days_off(country, region, first_year, last_year)[positions]
    return shares.clip(0, 1)


def school_holidays_remark(history: History) -> Remark | None:
    """Whose school holidays count."""
    shares: dict[str, float] = defaultdict(float)
    for (country, _), share in by_region(_homes(history)).items():
        shares[country] += share
    named = [country for country, share in shares.items() if share >= _SMALLEST_NAMED]
    if not named:
        return None
    named.sort(key=shares.__getitem__, reverse=True)
    countries = format_list([Locale("en").territories[country] for country in named], locale="en_GB")
    if not history.homes:
        return Remark(
            "own_school_holidays",
            "No past guest's country is known, so the school holidays of {country} count.",
            country=countries,
        )
    return Remark(
        "guests_school_holidays",
        "School holidays count for the {share:.0%} of guests who come from {countries}.",
        share=sum(shares[country] for country in named),
        countries=countries,
    )


def _homes(history: History) -> Mapping[str, float]:
    return history.homes or {history.country: 1.0}
