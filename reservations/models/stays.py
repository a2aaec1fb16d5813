from decimal import Decimal

from django.db import models
from django.db.models import F, Q, Sum

from reservations.models.guests import Guest
from reservations.models.rooms import Room, RoomType
from resort.core.models import Importable
from resort.core.money import MoneyField


class Reservation(Importable):
    # The system that the reference comes from; empty for the property's own.
    source = models.CharField(max_length=100, blank=True)
    reference = models.CharField(max_length=100)
    guest = models.ForeignKey(Guest, models.PROTECT, null=True, related_name="+")
    # Unknown where an import does not say.
    booked_on = models.DateField(null=True)
    country = models.CharField(max_length=2, blank=True)
    segment = models.CharField(max_length=100, blank=True)
    channel = models.CharField(max_length=100, blank=True)
    customer_type = models.CharField(max_length=100, blank=True)
    repeat_guest = models.BooleanField(default=False)
    # Paid while the reservation was in the property's old system.
    deposit_paid = MoneyField(default=0)
    # From then on, imports leave the reservation alone.
    staff_changed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["reference", "source"], name="reference_once_per_source")
        ]

    def __str__(self) -> str:
        return self.reference

    @property
    def title(self) -> str:
        return str(self.guest or self.reference)


class Stay(Importable):
    """One room of a reservation."""

    class Status(models.TextChoices):
        CONFIRMED = "confirmed"
        IN_HOUSE = "in_house", "In house"
        STAYED = "stayed"
        CANCELLED = "cancelled"
        NO_SHOW = "no_show", "No-show"

    class Board(models.TextChoices):
        RO = "RO", "Room only"
        BB = "BB", "Breakfast"
        HB = "HB", "Half board"
        FB = "FB", "Full board"
        AI = "AI", "All inclusive"

    LIVE = (Status.CONFIRMED, Status.IN_HOUSE)
    SOLD = (*LIVE, Status.STAYED)

    reservation = models.ForeignKey(Reservation, models.PROTECT, related_name="stays")
    status = models.CharField(max_length=10, choices=Status)
    arrival = models.DateField(db_index=True)
    departure = models.DateField(db_index=True)
    cancelled_on = models.DateField(null=True)
    room_type = models.ForeignKey(RoomType, models.PROTECT, db_index=False, related_name="+")
    room_type_given = models.ForeignKey(RoomType, models.PROTECT, null=True, db_index=False, related_name="+")
    adults = models.PositiveSmallIntegerField()
    children = models.PositiveSmallIntegerField(default=0)
    babies = models.PositiveSmallIntegerField(default=0)
    board = models.CharField(max_length=2, choices=Board, blank=True)
    # As the file had them: a stay without a night has nowhere else to keep its price, nor has a
    # room that does not exist or was taken.
    imported_rate = MoneyField(null=True)
    imported_total = MoneyField(null=True)
    imported_room = models.CharField(max_length=20, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(departure__gte=F("arrival")), name="stay_runs_forward")
        ]
        indexes = [models.Index(fields=["status", "arrival"], name="stays_by_status")]

    def __str__(self) -> str:
        return f"{self.arrival} to {self.departure}"

    @property
    def length(self) -> int:
        return (self.departure - self.arrival).days

    @property
    def guests(self) -> int:
        return self.adults + self.children + self.babies

    @property
    def value(self) -> Decimal:
        total: Decimal = self.nights.filter(released_on=None).aggregate(total=Sum("price", default=0))[
            "total"
        ]
        return total

    @property
    def is_live(self) -> bool:
        return self.status in self.LIVE


class Night(Importable):
    """Never deleted: a change releases the row and adds another, so past books are a query."""

    class Release(models.TextChoices):
        CANCELLED = "cancelled"
        NO_SHOW = "no_show", "No-show"
        CHANGED = "changed"
        EXPIRED = "expired"

    stay = models.ForeignKey(Stay, models.PROTECT, related_name="nights")
    date = models.DateField()
    room_type = models.ForeignKey(RoomType, models.PROTECT, db_index=False, related_name="+")
    price = MoneyField()
    booked_on = models.DateField()
    released_on = models.DateField(null=True)
    release_reason = models.CharField(max_length=10, choices=Release, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["stay", "date"], condition=Q(released_on=None), name="night_sold_once"
            ),
            models.CheckConstraint(
                condition=Q(released_on=None, release_reason="")
                | Q(~Q(release_reason=""), released_on__isnull=False),
                name="release_has_date_and_reason",
            ),
        ]
        indexes = [models.Index(fields=["date", "released_on", "room_type", "batch"], name="nights_by_date")]

    def __str__(self) -> str:
        return str(self.date)


class Assignment(Importable):
    """Which room a stay has on a night. Moving rooms is no booking event, so these rows do go."""

    stay = models.ForeignKey(Stay, models.PROTECT, db_index=False, related_name="assignments")
    date = models.DateField()
    room = models.ForeignKey(Room, models.PROTECT, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["date", "room"], name="one_stay_per_room_and_night"),
            models.UniqueConstraint(fields=["stay", "date"], name="one_room_per_stay_and_night"),
        ]

    def __str__(self) -> str:
        return f"Room {self.room} on {self.date}"
