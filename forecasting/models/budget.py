"""The manager's own figures: the budget, and overrides of the forecast."""

from django.db import models

from resort_core.models import User
from resort_core.money_field import MoneyField
from resort_core.personal_data import PersonalCharField


class Budget(models.Model):
    month = models.DateField(unique=True)
    rooms = models.PositiveIntegerField(null=True)
    revenue = MoneyField(null=True)

    def __str__(self) -> str:
        return f"Budget for {self.month:%B %Y}"


class Override(models.Model):
    """A manager's own figure for a night, beside the one it replaced. Both are scored, even once it ends."""

    date = models.DateField(db_index=True)
    rooms = models.PositiveIntegerField()
    forecast = models.FloatField()
    note = PersonalCharField(max_length=300)
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    made_on = models.DateField()
    # When it was withdrawn or replaced.
    ended_on = models.DateField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["date"], condition=models.Q(ended_on=None), name="one_override_per_night"
            )
        ]

    def __str__(self) -> str:
        return f"{self.rooms} rooms on {self.date}"
