"""What the children of an age band pay in one season."""

from django.db import models
from django.db.models import Q

from reservations.models.fields import NOT_NEGATIVE, percent_field
from reservations.models.rates import ChildBand
from resort_core.money_field import MoneyField
from resort_core.personal_data import Holds, PersonalCharField


class ChildPrice(models.Model):
    """It holds in all the periods of that name in that year's grid."""

    band = models.ForeignKey(ChildBand, models.CASCADE, db_index=False, related_name="+")
    season = PersonalCharField(max_length=60, holds=Holds.LABEL)
    year = models.PositiveSmallIntegerField()
    percent = percent_field(null=True)
    amount = MoneyField(null=True, validators=NOT_NEGATIVE)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["band", "season", "year"], name="one_child_price_per_season"),
            models.CheckConstraint(
                condition=Q(percent=None, amount__isnull=False) | Q(amount=None, percent__isnull=False),
                name="child_price_one_way",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.band} in {self.season} {self.year}"
