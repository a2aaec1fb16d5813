"""Fields that several models share."""

from datetime import date
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q

NOT_NEGATIVE = [MinValueValidator(0)]


def percent_field(name: str | None = None, *, lowest: int = 0, highest: int = 100, **options: Any) -> Any:
    limits = [MinValueValidator(lowest), MaxValueValidator(highest)]
    return models.DecimalField(name, max_digits=6, decimal_places=3, validators=limits, **options)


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
