"""Fields that several models share."""

from datetime import date
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q

NOT_NEGATIVE = [MinValueValidator(0)]

# Enough for a rate that gives a portal's own amount to the cent.
COMMISSION_PLACES = 6


def percent_field(
    name: str | None = None, *, lowest: int = 0, highest: int = 100, places: int = 3, **options: Any
) -> Any:
    limits = [MinValueValidator(lowest), MaxValueValidator(highest)]
    return models.DecimalField(
        name, max_digits=3 + places, decimal_places=places, validators=limits, **options
    )


class Period(models.Model):
    first_night = models.DateField()
    last_night = models.DateField()

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=Q(last_night__gte=F("first_night")),
                name="%(class)s_runs_forward",
                violation_error_message="The last night is before the first.",
            )
        ]

    def covers(self, night: date) -> bool:
        return self.first_night <= night <= self.last_night
