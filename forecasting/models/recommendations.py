"""Recommended prices and minimum stays, what became of them, and the nights that are locked against them."""

from decimal import Decimal

from django.db import models
from django.utils import timezone

from forecasting.methods.prices.proposals import Reason
from resort_core.models import User
from resort_core.money_field import MoneyField


class RecommendationRun(models.Model):
    """One morning's list. Only the latest has open recommendations."""

    made_at = models.DateTimeField(default=timezone.now)
    business_date = models.DateField()
    # The plan whose prices are meant. No foreign key, so that the record outlives it.
    plan_id = models.BigIntegerField(null=True)
    # The response that the gains rest on: a price 10% higher loses this share of the bookings.
    loss_percent = models.FloatField()
    # If not, that is the manager's assumption. If so, it was moved by this many price changes.
    is_learnt = models.BooleanField(default=False)
    changes = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Recommendations of {self.business_date}"


class Decision(models.Model):
    """Recommendations that were accepted or dismissed together, and can be undone together."""

    made_at = models.DateTimeField(default=timezone.now)
    business_date = models.DateField()
    # Empty for automatic mode.
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    is_dismissal = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Decision of {self.business_date}"


class Recommendation(models.Model):
    """A price or a minimum stay for one night and room type. A value that should stay has no row."""

    class Kind(models.TextChoices):
        """Named as the fields of the rate calendar are."""

        PRICE = "price"
        MIN_STAY = "min_stay", "Minimum stay"

    class State(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DISMISSED = "dismissed"
        UNDONE = "undone"
        # Nobody decided before the next list was made. Only a cell's last one is kept.
        LAPSED = "lapsed"

    run = models.ForeignKey(RecommendationRun, models.CASCADE, related_name="recommendations")
    night = models.DateField(db_index=True)
    room_type = models.ForeignKey("reservations.RoomType", models.CASCADE, db_index=False, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PRICE)
    # The pair of the other kind is empty.
    price_now = MoneyField(null=True)
    price = MoneyField(null=True)
    min_stay_now = models.PositiveSmallIntegerField(null=True)
    min_stay = models.PositiveSmallIntegerField(null=True)

    # An estimate, for all the rooms of the type on that night.
    gain = MoneyField()
    reason = models.CharField(max_length=30, choices=[(reason.value, reason.value) for reason in Reason])
    # The rooms that were free, and how many more would be booked at the list price if rooms never ran out.
    free = models.IntegerField()
    demand = models.FloatField()

    state = models.CharField(max_length=10, choices=State, default=State.OPEN, db_index=True)
    decision = models.ForeignKey(Decision, models.PROTECT, null=True, related_name="recommendations")
    # For each cell that accepting wrote: its plan's id, and its value before and after.
    written = models.JSONField(default=list)
    # The business date on which it was dismissed or undone.
    turned_down_on = models.DateField(null=True)

    def __str__(self) -> str:
        return f"{self.get_kind_display()} for {self.night}"

    @property
    def before(self) -> Decimal:
        return Decimal(self.price_now if self.kind == self.Kind.PRICE else self.min_stay_now or 0)

    @property
    def proposed(self) -> Decimal:
        return Decimal(self.price if self.kind == self.Kind.PRICE else self.min_stay or 0)


class LockedNight(models.Model):
    """No recommendation changes its prices or minimum stays. People still can."""

    night = models.DateField(unique=True)

    def __str__(self) -> str:
        return f"Lock on {self.night}"
