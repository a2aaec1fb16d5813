"""A backtest of the hotel's own history."""

from datetime import date
from enum import StrEnum

import msgspec
from django.db import models

from resort_core.models import Job


class Baseline(StrEnum):
    """By the names that `resort backtest_occupancy` takes."""

    LAST_YEAR = "last_year_pickup"
    RECENT = "recent_pickup"


class Plan(msgspec.Struct):
    """The days to forecast from, and what the forecasts are held against."""

    baseline: Baseline
    origins: list[date]
    # Only the nights that count.
    sold: dict[date, int]
    # Among the nights that were forecast and do not count.
    closed_nights: int
    unrecorded_nights: int
    rooms: int


class Prediction(msgspec.Struct, array_like=True):
    """In rooms. `low` and `high` bound the forecast's 80% interval."""

    origin: date
    night: date
    forecast: float
    low: float
    high: float
    baseline: float

    @property
    def lead(self) -> int:
        return (self.night - self.origin).days


class Backtest(models.Model):
    """It is complete once its job is done. Until then it holds the origins that are through."""

    job = models.OneToOneField(Job, models.PROTECT, related_name="+")
    stored_plan = models.JSONField(default=dict)
    stored_predictions = models.JSONField(default=list)
    # Reservations were imported, or their import was undone, after it began.
    is_outdated = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Backtest {self.pk}"

    @property
    def plan(self) -> Plan:
        return msgspec.convert(self.stored_plan, Plan)

    @property
    def predictions(self) -> list[Prediction]:
        return msgspec.convert(self.stored_predictions, list[Prediction])
