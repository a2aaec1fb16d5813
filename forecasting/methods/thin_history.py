"""A forecast for a property with too few booking curves to learn from."""

import numpy as np

from forecasting.methods.base import Forecast
from forecasting.methods.blocks import expected_from_blocks
from forecasting.methods.booking_history import History, year_before
from forecasting.methods.remarks import Remark

# With fewer nights to learn from, the history is thin.
MIN_TRAINING_NIGHTS = 28

_RECENT_NIGHTS = 28
# The rule of thumb behind the interval: at long leads, this share of the books may cancel and
# this share of the open rooms may sell. Half of either applies at a lead of two weeks.
_MAY_CANCEL = 0.3
_MAY_SELL = 0.6
_HALF_LEAD = 14


def thin_history_remarks(history: History) -> list[Remark]:
    if len(history.past_nights) > len(history.training_nights):
        basis = Remark(
            "few_booking_dates",
            "The rooms on the books and past occupancy; the history has too few booking dates for more.",
        )
    elif history.today:
        basis = Remark(
            "few_past_nights",
            "The rooms on the books and only {nights} past nights, too few to learn pickup from.",
            nights=history.today + 1,
        )
    else:
        basis = Remark(
            "no_history", "The rooms on the books alone, as there is no history from the last three years."
        )
    return [basis, Remark("interval_by_rule_of_thumb", "The interval is a rule of thumb.")]


def from_thin_history(history: History, horizon: int) -> Forecast:
    """The further off a night is, the more it is drawn up to what such nights have sold."""
    nights, leads = history.ahead(horizon)
    capacity = history.capacity[nights]
    sold = history.sold
    books = np.minimum(history.books[nights, leads], capacity)
    firm = np.minimum(books + expected_from_blocks(history)[nights, leads], capacity)
    usual = np.full(horizon, sold[-_RECENT_NIGHTS:].mean())
    year_ago = year_before(nights, leads)
    usual[year_ago >= 0] = sold[year_ago[year_ago >= 0]]
    unknown = leads / (leads + _HALF_LEAD)
    rooms = firm + unknown * np.maximum(np.minimum(usual, capacity) - firm, 0)
    low = books * (1 - _MAY_CANCEL * unknown)
    high = rooms + _MAY_SELL * unknown * (capacity - rooms)
    return Forecast(rooms, low, high)
