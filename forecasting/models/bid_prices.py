"""What the free rooms of each night are worth, stored so that pages need no numerical library."""

import math

from django.db import models

from resort_core.money_field import MoneyField


class BidLadder(models.Model):
    """Of one room type and night. Each nightly job replaces them all. Without an estimate there is none."""

    night = models.DateField()
    room_type = models.ForeignKey("reservations.RoomType", models.CASCADE, db_index=False, related_name="+")
    business_date = models.DateField()
    # What the last room left is worth beyond its cost, then the last but one, and so on.
    # The final rung stands for all further rooms.
    rungs = models.JSONField()
    # The cost of an occupied room that was taken off them.
    room_cost = MoneyField(default=0)
    # The rooms that would still be booked, if there were no end of them.
    demand = models.FloatField()
    # The booked rooms that are expected to be cancelled. They count among those that are left.
    returning = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["night", "room_type"], name="one_ladder_per_night_and_type")
        ]

    def __str__(self) -> str:
        return f"Bid prices for {self.night}"

    def worth(self, left: int) -> float:
        """Of one room, when so many are left."""
        return float(self.rungs[min(left, len(self.rungs)) - 1])

    def rooms_sold(self, left: int) -> float:
        """How many of so many rooms other guests are expected to book. They come at random (Poisson)."""
        if self.demand <= 0:
            return 0
        unsold = sum(
            (left - asked) * math.exp(asked * math.log(self.demand) - self.demand - math.lgamma(asked + 1))
            for asked in range(left)
        )
        return left - unsold
