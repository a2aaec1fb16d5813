"""The share of settled requests that booked, by the value of each feature."""

from calendar import month_name
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from inquiries.scoring.scorer import settled_requests

_MOST_VALUES = 12


def booking_rates(requests: pd.DataFrame, now: pd.Timestamp) -> list[tuple[str, list[list[Any]]]]:
    """For each feature with more than one value: rows of the value, its requests and their rate."""
    known, booked = settled_requests(requests, now)
    rows = requests.loc[booked.index]

    def banded(values: "pd.Series[Any]", *lowest: int) -> "pd.Series[Any]":
        labels = [str(low) if high == low + 1 else f"{low}–{high - 1}" for low, high in pairwise(lowest)]
        return pd.cut(values, [*lowest, np.inf], right=False, labels=[*labels, f"{lowest[-1]} or more"])

    def commonest(values: "pd.Series[Any]") -> "pd.Series[Any]":
        names = list(values[values != ""].value_counts().index[:_MOST_VALUES])
        return values.where(values.isin(names)).astype(pd.CategoricalDtype(names))

    values = {
        "Days before arrival": banded(
            (rows.arrival - rows.received_at.dt.normalize()).dt.days, 0, 8, 31, 61, 121
        ),
        "Nights": banded((rows.departure - rows.arrival).dt.days, 1, 2, 3, 5, 8, 15),
        "Adults": banded(rows.adults, 1, 2, 3, 5),
        "Children": banded(rows.children_ages.map(len), 0, 1, 2, 3),
        "Month of arrival": rows.arrival.dt.month_name().astype(pd.CategoricalDtype(list(month_name[1:]))),
        "Source": commonest(known.source),
        "Country": commonest(known.country.str.upper()),
        "Language": commonest(known.language.str.upper()),
        "Earlier stays": banded(rows.earlier_stays, 0, 1, 2),
        "Requests in the two weeks before": banded(np.expm1(known.recent_requests).round(), 0, 1, 2, 4),
        "House full, percent": banded(100 * rows.fullness, 0, 25, 50, 75, 90),
        "Letters in the message": banded(rows.message.str.len(), 0, 1, 100, 400),
    }
    rates = []
    for name, groups in values.items():
        table = booked.groupby(groups, observed=True).agg(["size", "mean"])
        if len(table) > 1:
            rates.append(
                (name, [[str(value), int(size), float(rate)] for value, size, rate in table.itertuples()])
            )
    return rates
