"""The property, whose row is also the lock that every sale takes."""

from datetime import time
from zoneinfo import ZoneInfo

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from resort_core.duties import Duty, duties_in
from resort_core.refusals import Refusal


class NotSetUp(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "not_set_up",
            "No property is set up yet. Run `resort serve` and open the link it prints, "
            "or run `resort setup`.",
        )


class Property(models.Model):
    """The one property that an installation runs. It exists once set-up is complete."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(max_length=100)
    time_zone = models.CharField(max_length=64)
    currency = models.CharField(max_length=3)
    country = models.CharField(max_length=2)
    business_date = models.DateField()
    # When the business day ends, and the night audit runs.
    cut_off = models.TimeField(
        default=time(3), validators=[MaxValueValidator(time(8), "Choose a time between midnight and 08:00.")]
    )
    reply_hours = models.PositiveSmallIntegerField(
        default=24, validators=[MinValueValidator(1), MaxValueValidator(96)]
    )
    discount_limit = models.PositiveSmallIntegerField(default=10, validators=[MaxValueValidator(100)])
    # For how many days after the departure identity documents are kept. Without it, the country decides.
    document_days = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(3650)]
    )
    # Those of its country's duties that a manager has switched off.
    duties_off = models.JSONField(default=list)
    # Counts the changes to rooms and reservations, so that an open page can ask whether it is current.
    desk_stamp = models.BigIntegerField(default=0)
    # Replaced whenever the set-up changes, which each process otherwise keeps in memory.
    catalogue_stamp = models.CharField(max_length=32, blank=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_property")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "Property":
        try:
            return cls.objects.get()
        except cls.DoesNotExist:
            raise NotSetUp from None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def duties(self) -> list[Duty]:
        return [duty for duty in duties_in(self.country) if duty not in self.duties_off]

    @property
    def country_has_duties(self) -> bool:
        return bool(duties_in(self.country))

    def has(self, *duties: Duty) -> bool:
        """Any of them."""
        return not set(duties).isdisjoint(self.duties)
