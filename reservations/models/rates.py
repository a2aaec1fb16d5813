"""Rate plans, and what else has a price: boards, extras, children's age bands and promotion codes."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Lower

from reservations.models.fields import NOT_NEGATIVE, percent_field
from reservations.models.policies import CancellationPolicy, DepositPolicy
from reservations.models.profiles import Company
from reservations.models.taxes import ChargeKind, KindOrCategory
from resort_core.money_field import MoneyField
from resort_core.personal_data import Holds, PersonalCharField

MEALS = ("breakfast", "lunch", "dinner")


class Board(models.Model):
    code = models.CharField(max_length=10, unique=True)
    name = PersonalCharField(max_length=60, holds=Holds.LABEL)
    price = MoneyField("price per adult and night", default=0, validators=NOT_NEGATIVE)
    credit = MoneyField(
        "credit for a night without it, per adult",
        null=True,
        blank=True,
        validators=NOT_NEGATIVE,
        help_text="The most that a guest who dines out gets back. Empty for the whole difference in price.",
    )
    breakfast = models.BooleanField(default=False)
    lunch = models.BooleanField(default=False)
    dinner = models.BooleanField(default=False)
    is_active = models.BooleanField("on sale", default=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Extra(KindOrCategory):
    class Basis(models.TextChoices):
        STAY = "stay", "Per room and stay"
        NIGHT = "night", "Per room and night"
        PERSON = "person", "Per guest and stay"
        PERSON_NIGHT = "person_night", "Per guest and night"

    name = PersonalCharField(max_length=60, unique=True, holds=Holds.LABEL)
    price = MoneyField(validators=NOT_NEGATIVE)
    basis = models.CharField("charged", max_length=15, choices=Basis, default=Basis.STAY)
    kind = models.CharField("taxed as", max_length=10, choices=ChargeKind, default=ChargeKind.OTHER)
    meal = models.CharField(
        max_length=10,
        blank=True,
        choices=[(meal, meal.capitalize()) for meal in MEALS],
        help_text="The kitchen counts the room's guests for it: daily if charged by night, else once.",
    )
    is_online = models.BooleanField("offered on the booking site", default=True)
    is_active = models.BooleanField("on sale", default=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class RatePlan(models.Model):
    name = PersonalCharField(max_length=60, unique=True, holds=Holds.LABEL)
    per_person = models.BooleanField("priced per person; otherwise per room", default=False)
    parent = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        verbose_name="derived from",
        help_text="It follows that plan's prices, supplements, restrictions and, if it has none, board.",
    )
    adjust_percent = percent_field("difference in percent", lowest=-100, highest=500, default=0)
    adjust_amount = MoneyField("difference as an amount", default=0, help_text="To the calendar's price.")
    included_board = models.ForeignKey(
        Board,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Its share is taxed as board.",
    )
    single_supplement = MoneyField(
        default=0, help_text="A night, for one guest in a room for several. Negative for a reduction."
    )
    included_guests = models.PositiveSmallIntegerField(
        "guests included in a room price", default=2, validators=[MinValueValidator(1), MaxValueValidator(50)]
    )
    extra_guest = MoneyField("each further adult, a night", default=0, validators=NOT_NEGATIVE)
    day_use_percent = percent_field("day use, in percent of the night", default=50)
    cancellation = models.ForeignKey(
        CancellationPolicy, models.PROTECT, null=True, blank=True, related_name="+"
    )
    deposit = models.ForeignKey(DepositPolicy, models.PROTECT, null=True, blank=True, related_name="+")
    company = models.ForeignKey(
        Company,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="plans",
        verbose_name="contracted with",
        help_text="Only this company's or agent's reservations can have it.",
    )
    is_online = models.BooleanField(
        "offered on the booking site", default=True, help_text="A contracted plan never is."
    )
    allows_changes = models.BooleanField(
        "guests may change their dates online", default=True, help_text="For as long as cancelling is free."
    )
    is_active = models.BooleanField("on sale", default=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class ChildBand(models.Model):
    up_to_age = models.PositiveSmallIntegerField(
        "up to and including the age of", validators=[MaxValueValidator(17)]
    )
    percent = percent_field("pays this percentage of an adult")
    amount = MoneyField(
        "or this fixed amount a night",
        null=True,
        blank=True,
        validators=NOT_NEGATIVE,
        help_text="For lodging and the plan's included board. Further board still costs the percentage.",
    )
    plan = models.ForeignKey(
        RatePlan,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        help_text="Empty for all plans that have no bands of their own.",
    )

    class Meta:
        ordering = ["plan_id", "up_to_age"]

    def __str__(self) -> str:
        return f"Children up to {self.up_to_age}"


class Promotion(models.Model):
    code = models.CharField(max_length=30)
    percent = percent_field("percent off", default=0)
    amount = MoneyField("or amount off a night", default=0, validators=NOT_NEGATIVE)
    first_night = models.DateField(null=True, blank=True)
    last_night = models.DateField(null=True, blank=True)
    book_by = models.DateField(null=True, blank=True)
    min_stay = models.PositiveSmallIntegerField("minimum stay", default=1)
    plan = models.ForeignKey(
        RatePlan,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Empty for all public plans.",
    )
    is_active = models.BooleanField("on sale", default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("code"), name="promotion_code", violation_error_message="This code exists."
            ),
            models.CheckConstraint(
                condition=Q(amount=0, percent__gt=0) | Q(percent=0, amount__gt=0),
                name="promotion_one_way",
                violation_error_message="Give either a percentage or an amount.",
            ),
            models.CheckConstraint(
                condition=Q(last_night__gte=F("first_night")),
                name="promotion_runs_forward",
                violation_error_message="The last night is before the first.",
            ),
        ]

    def __str__(self) -> str:
        return self.code
