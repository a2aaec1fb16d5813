"""Whom to answer first. The score orders the work and does nothing else."""

from datetime import timedelta

from django.db.models import Case, F, FloatField, Q, QuerySet, Value, When
from django.db.models.functions import Cast, Coalesce, NullIf
from django.utils import timezone

from inquiries.models import Inquiry, ScoringModel
from resort.core.models import Property

OPEN_FOR = timedelta(days=30)
COLD_AFTER = timedelta(days=7)


def open_inquiries(house: Property) -> QuerySet[Inquiry]:
    """No outcome yet, the stay still to come, and not silent for longer than `OPEN_FOR`."""
    since = timezone.now() - OPEN_FOR
    return Inquiry.objects.filter(
        Q(arrival=None) | Q(arrival__gte=house.business_date),
        Q(received_at__gte=since) | Q(answered_at__gte=since),
        booked_at=None,
        lost_at=None,
    )


def to_answer(house: Property) -> QuerySet[Inquiry]:
    return open_inquiries(house).filter(answered_at=None)


def by_priority(inquiries: QuerySet[Inquiry], house: Property) -> QuerySet[Inquiry]:
    """Unanswered before answered; then chance times value, doubled and tripled as the reply falls due."""
    now, reply_time = timezone.now(), timedelta(hours=house.reply_hours)
    group = Case(
        When(answered_at__isnull=False, then=2), When(received_at__lt=now - COLD_AFTER, then=1), default=0
    )
    urgency = Case(
        When(answered_at=None, received_at__lt=now - reply_time, then=3.0),
        When(answered_at=None, received_at__lt=now - reply_time / 2, then=2.0),
        default=1.0,
    )
    value = Coalesce(NullIf(Cast("value", FloatField()), Value(0.0)), Value(1.0))
    # One that is not scored yet has only just come in, and must not drop out of sight.
    priority = (F("chance") * value * urgency).desc(nulls_first=True)
    return inquiries.annotate(due_at=F("received_at") + reply_time).order_by(
        group, priority, "received_at", "id"
    )


def model_basis() -> str:
    return ScoringModel.objects.order_by("id").values_list("basis", flat=True).last() or ""
