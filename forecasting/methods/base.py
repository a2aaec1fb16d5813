"""What every occupancy forecaster is given, and what it returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from forecasting.methods.booking_history import Floats, History


@dataclass(frozen=True)
class Forecast:
    """Rooms sold on each night after the origin. `low` and `high` bound the 80% interval."""

    rooms: Floats
    low: Floats | None = None
    high: Floats | None = None
    # For each member and range of leads: its weight, and its error in rooms on past nights.
    members: Sequence[dict[str, Any]] = ()


class Forecaster(Protocol):
    """Learns from the history it is made with, and can then forecast from that day or a later one."""

    # What the forecast rests on, in a sentence for its readers.
    basis: str

    def forecast(self, history: History, horizon: int) -> Forecast: ...
