"""The prices of the season grid, from which the rate calendar is written."""

from django.db import models

from reservations.models.rate_calendar import Season
from reservations.models.rates import RatePlan
from reservations.models.rooms import RoomType
from resort_core.money_field import MoneyField


class SeasonPrice(models.Model):
    """Each period of a season has the same. No stay is priced from here, only from the calendar."""

    season = models.ForeignKey(Season, models.CASCADE, db_index=False, related_name="+")
    plan = models.ForeignKey(RatePlan, models.CASCADE, related_name="+")
    room_type = models.ForeignKey(RoomType, models.CASCADE, related_name="+")
    price = MoneyField()
    # Without it, the weekend costs the same.
    weekend_price = MoneyField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "plan", "room_type"], name="one_price_per_season")
        ]

    def __str__(self) -> str:
        return f"{self.room_type} in {self.season}"
