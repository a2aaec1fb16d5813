import uuid

from django.db import models

from billing.models import Payment
from online.models.bookings import Booking
from resort.core.money import MoneyField


class CardPayment(models.Model):
    """One Stripe Checkout session."""

    class State(models.TextChoices):
        OPEN = "open"
        # Completed, with the money still on its way.
        PROCESSING = "processing"
        PAID = "paid"
        UNPAID = "unpaid"
        # Stripe reports another amount or currency than was asked for.
        MISMATCH = "mismatch"

    key = models.UUIDField(unique=True, default=uuid.uuid4)
    booking = models.ForeignKey(Booking, models.PROTECT, related_name="card_payments")
    amount = MoneyField()
    # The stays that were options when it began. Paying confirms them.
    confirms = models.JSONField(default=list)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    expires_at = models.DateTimeField()
    session_id = models.CharField(max_length=255, blank=True, db_index=True)
    url = models.TextField(blank=True)
    intent_id = models.CharField(max_length=255, blank=True)
    payment = models.OneToOneField(Payment, models.PROTECT, null=True, related_name="+")
    # The guest has chosen otherwise, so the session is to be closed before it can be paid.
    is_unwanted = models.BooleanField(default=False)
    # When the sweep asks Stripe next. Empty once there is nothing more to learn.
    check_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return self.session_id or str(self.key)


class CardRefund(models.Model):
    """How far Stripe has got with a refund that is on the folio already."""

    class State(models.TextChoices):
        PENDING = "pending", "With Stripe"
        DONE = "done", "Refunded"
        FAILED = "failed"

    key = models.UUIDField(unique=True, default=uuid.uuid4)
    payment = models.OneToOneField(Payment, models.PROTECT, related_name="card_refund")
    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    refund_id = models.CharField(max_length=255, blank=True, db_index=True)
    check_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return self.refund_id or str(self.key)
