"""The demand that the booking site has seen, whether or not it could be met."""

from django.db import models

from resort_core.money_field import MoneyField


class SiteSearch(models.Model):
    """One search and what came of it. Rows are only ever added, and hold nothing that tells who searched."""

    class Outcome(models.TextChoices):
        OFFERED = "offered", "Rooms offered"
        # The party was shared out among other rooms than it had asked for.
        SPREAD = "spread", "Offered in other rooms"
        SOLD_OUT = "sold_out", "Sold out"
        CLOSED = "closed", "Closed"
        MINIMUM_STAY = "minimum_stay", "Minimum stay"
        RESTRICTED = "restricted", "Other restriction"
        NO_PRICE = "no_price", "No price"
        PARTY_TOO_LARGE = "party_too_large", "Party too large"
        TOO_LONG = "too_long", "Stay too long"
        TOO_FAR_AHEAD = "too_far_ahead", "Too far ahead"

    FOUND = (Outcome.OFFERED, Outcome.SPREAD)

    at = models.DateTimeField()
    business_date = models.DateField(db_index=True)
    arrival = models.DateField()
    departure = models.DateField()
    rooms = models.PositiveSmallIntegerField()
    # In all rooms together.
    adults = models.PositiveSmallIntegerField()
    children = models.PositiveSmallIntegerField()
    language = models.CharField(max_length=2)
    outcome = models.CharField(max_length=20, choices=Outcome)
    room_types_offered = models.PositiveSmallIntegerField(default=0)
    # As shown: for the first room and the whole stay, with taxes and any promotion.
    lowest_price = MoneyField(null=True)
    # The visitor had just asked the same, as after going back or switching the language.
    is_repeat = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.arrival} to {self.departure}: {self.get_outcome_display()}"
