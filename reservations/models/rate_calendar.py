"""What the rate calendar shows: its cells, seasons and closures."""

from datetime import date, timedelta

from django.db import models
from django.db.models import Q

from reservations.models.fields import Period
from reservations.models.rates import RatePlan
from reservations.models.rooms import RoomType
from resort_core.dates import nights_between
from resort_core.money_field import MoneyField
from resort_core.personal_data import Holds, PersonalCharField

# The nights of Friday and Saturday, counted from 0 on Monday.
USUAL_WEEKEND = "45"


class Season(Period):
    """One period of a season. The periods of one name and year are one line of the grid."""

    name = PersonalCharField(max_length=60, holds=Holds.LABEL)
    # A year's first period may begin in December. Without it, the year is that of the first night.
    year = models.PositiveSmallIntegerField(null=True)
    weekend = models.CharField(max_length=7, default=USUAL_WEEKEND, blank=True)

    class Meta(Period.Meta):
        ordering = ["first_night"]

    def __str__(self) -> str:
        return self.name

    @property
    def price_year(self) -> int:
        return self.year or self.first_night.year

    @property
    def nights(self) -> list[date]:
        return nights_between(self.first_night, self.last_night + timedelta(1))

    def is_weekend(self, night: date) -> bool:
        return str(night.weekday()) in self.weekend


class Closure(Period):
    reason = PersonalCharField(max_length=200)
    room_type = models.ForeignKey(
        RoomType,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Empty for the whole house.",
    )

    class Meta(Period.Meta):
        ordering = ["first_night"]

    def __str__(self) -> str:
        return self.reason


class RateDay(models.Model):
    """One cell of the rate calendar. Without a plan, its restrictions hold for every plan."""

    date = models.DateField()
    room_type = models.ForeignKey(RoomType, models.PROTECT, db_index=False, related_name="+")
    plan = models.ForeignKey(RatePlan, models.CASCADE, null=True, related_name="+")
    price = MoneyField(null=True)
    # Both are judged on the day of arrival. Zero is no limit.
    min_stay = models.PositiveSmallIntegerField(default=0)
    max_stay = models.PositiveSmallIntegerField(default=0)
    closed_to_arrival = models.BooleanField(default=False)
    closed_to_departure = models.BooleanField(default=False)
    stop_sell = models.BooleanField(default=False)
    # What a person last set, once a recommendation has changed the cell. Until then, empty.
    list_price = MoneyField(null=True)
    list_min_stay = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["date", "room_type", "plan"], name="one_cell_per_plan"),
            models.UniqueConstraint(
                fields=["date", "room_type"], condition=Q(plan=None), name="one_cell_for_all"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.room_type} on {self.date}"
