"""What the manager tells the recommender: the assumption, the bounds, and automatic mode."""

from decimal import Decimal
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from forecasting.methods.prices import price_settings
from resort_core.models.single_row import SingleRow
from resort_core.money_field import MoneyField

_DEFAULTS = price_settings.PriceSettings()


def _whole_number(name: str, default: float | Decimal, lowest: int, highest: int, help_text: str) -> Any:
    limits = [MinValueValidator(lowest), MaxValueValidator(highest)]
    return models.PositiveSmallIntegerField(
        name, default=int(default), validators=limits, help_text=help_text
    )


class RecommendationSettings(SingleRow):
    loss_percent = _whole_number(
        "of 100 bookings, a price 10% higher would lose",
        _DEFAULTS.loss_percent,
        price_settings.LEAST_LOSS_PERCENT,
        price_settings.MOST_LOSS_PERCENT,
        "Your assumption. Take fewer if your guests come back whatever it costs, and more if they compare.",
    )
    room_cost = MoneyField(
        "cost of an occupied room, a night",
        default=0,
        validators=[MinValueValidator(0)],
        help_text="What you save when it stays empty: cleaning, laundry, and the meals in the price.",
    )
    floor_percent = _whole_number(
        "floor, in percent of the list price",
        _DEFAULTS.bounds.floor_percent,
        30,
        100,
        "With 100, no price goes below your list.",
    )
    ceiling_percent = _whole_number(
        "ceiling, in percent of the list price",
        _DEFAULTS.bounds.ceiling_percent,
        100,
        300,
        "With 100, no price goes above your list.",
    )
    step_percent = _whole_number(
        "largest step, in percent",
        _DEFAULTS.bounds.step_percent,
        int(_DEFAULTS.bounds.dead_band_percent) + 1,
        50,
        "The most that one recommendation moves a price.",
    )
    rounding = MoneyField(
        "round prices to",
        default=int(_DEFAULTS.bounds.rounding),
        validators=[MinValueValidator(Decimal("0.01")), MaxValueValidator(1000)],
        help_text="1 for whole amounts, 0.50 for halves, 5 for 95, 100 and 105.",
    )
    longest_min_stay = _whole_number(
        "longest minimum stay to recommend",
        _DEFAULTS.longest_min_stay,
        1,
        price_settings.LONGEST_MIN_STAY,
        "In nights. With 1, no minimum stay is recommended.",
    )
    is_automatic = models.BooleanField(
        "accept every recommendation automatically",
        default=False,
        help_text="Each night, within the bounds above and never on a locked date. You can undo it.",
    )

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_recommendation_setting")]

    def __str__(self) -> str:
        return "Settings of recommendations"


class RoomTypeBounds(models.Model):
    """Amounts that hold besides the percentages, in the terms of the calendar's price."""

    room_type = models.OneToOneField("reservations.RoomType", models.CASCADE, related_name="+")
    floor = MoneyField(null=True)
    ceiling = MoneyField(null=True)

    def __str__(self) -> str:
        return f"Bounds of room type {self.room_type_id}"
