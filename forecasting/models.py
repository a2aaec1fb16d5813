from django.db import models
from django.utils import timezone


class ForecastRun(models.Model):
    """A forecast as it was published. Old ones are kept, to be held against what happened."""

    made_at = models.DateTimeField(default=timezone.now)
    business_date = models.DateField()
    method = models.CharField(max_length=40)
    basis = models.TextField()
    rooms = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Forecast of {self.business_date}"


class ForecastNight(models.Model):
    run = models.ForeignKey(ForecastRun, models.CASCADE, db_index=False, related_name="nights")
    date = models.DateField()
    forecast = models.FloatField()
    low = models.FloatField()
    high = models.FloatField()
    # Rooms sold 364 nights earlier; unknown before the history begins.
    last_year = models.PositiveIntegerField(null=True)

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
