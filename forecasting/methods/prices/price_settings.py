"""What the manager tells the recommender. Plain Python, because the settings page uses it."""

from dataclasses import dataclass, field

from forecasting.methods.prices.bounds import Bounds

# Of `PriceSettings.loss_percent`.
LEAST_LOSS_PERCENT = 2
MOST_LOSS_PERCENT = 50
# Of `PriceSettings.longest_min_stay`.
LONGEST_MIN_STAY = 7


@dataclass(frozen=True)
class PriceSettings:
    # An assumption: a price 10% higher loses this share of the bookings.
    loss_percent: float = 15
    # What a room costs for a night when it is slept in, and not when it stays empty.
    room_cost: float = 0
    # The longest minimum stay that is recommended. With 1, none is.
    longest_min_stay: int = 3
    bounds: Bounds = field(default_factory=Bounds)
