"""Forecasts as they were published."""

from django.db import models
from django.utils import timezone

from resort_core.stored_facts import in_words


class ForecastRun(models.Model):
    """A forecast as it was published. Old ones are kept, to be held against what happened."""

    made_at = models.DateTimeField(default=timezone.now)
    business_date = models.DateField(db_index=True)
    method = models.CharField(max_length=40)
    # What it was learnt from, as a stored fact.
    rests_on = models.JSONField()
    rooms = models.PositiveIntegerField()
    # For each member and range of leads, its weight and its error on past origins.
    members = models.JSONField(default=list)
    # By "type" and "segment", then by part: night by night, its `keep`, its `share` of the pickup,
    # and that pickup's `price`. Only the latest run has it.
    mix = models.JSONField(null=True)
    # The fields of each room type's `OverbookingRisk`. Empty without a cancellation model.
    overbooking = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"Forecast of {self.business_date}"

    @property
    def basis(self) -> str:
        return in_words(self.rests_on)


class ForecastNight(models.Model):
    run = models.ForeignKey(ForecastRun, models.CASCADE, db_index=False, related_name="nights")
    date = models.DateField()
    forecast = models.FloatField()
    low = models.FloatField()
    high = models.FloatField()

    # The simple baselines. Those that need last year are unknown before the history begins.
    books = models.PositiveIntegerField(default=0)
    last_year = models.PositiveIntegerField(null=True)
    last_year_pickup = models.FloatField(null=True)

    # What the forecast was made of, so that it can follow the books until the next run.
    capacity = models.PositiveIntegerField(default=0)
    # The share of the books that is not cancelled.
    keep = models.FloatField(default=1)
    # The same of their value. It is lower where the dear bookings are the likelier to cancel.
    value_keep = models.FloatField(default=1)
    # Rooms that groups' blocks held, and the share of such rooms that is picked up.
    held = models.PositiveIntegerField(default=0)
    block_share = models.FloatField(default=0)
    # Room revenue's share of the prices on the books, which hold tax and board.
    net_share = models.FloatField(default=1)
    # For each room that is still to be sold.
    new_revenue = models.FloatField(default=0)
    new_guests = models.FloatField(default=0)
    new_arrivals = models.FloatField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["run", "date"], name="one_forecast_per_run_and_night"),
            models.CheckConstraint(
                condition=models.Q(low__gte=0, forecast__gte=models.F("low"), high__gte=models.F("forecast")),
                name="forecast_inside_its_interval",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.forecast:.0f} rooms on {self.date}"
