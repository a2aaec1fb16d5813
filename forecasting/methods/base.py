"""What every occupancy forecaster is given, and what it returns."""

from dataclasses import dataclass
from typing import Protocol

from forecasting.methods.booking_history import Floats, History


@dataclass(frozen=True)
class Forecast:
    """Rooms sold on each night after the origin. `low` and `high` bound the 80% interval."""

    rooms: Floats
    low: Floats | None = None
    high: Floats | None = None


class Forecaster(Protocol):
    """Learns from the history it is made with, and can then forecast from that day or a later one."""

    # What the forecast rests on, in a sentence for its readers.
    basis: str

    def forecast(self, history: History, horizon: int) -> Forecast: ...
