"""Whom to answer first. The score orders the work and does nothing else."""

from datetime import timedelta

from django.db.models import Case, F, FloatField, Q, QuerySet, Value, When
from django.db.models.functions import Cast, Coalesce, NullIf
from django.utils import timezone

from inquiries.models import Inquiry, ScoringModel
from resort.core.models import Property

OPEN_FOR = timedelta(days=30)
COLD_AFTER = timedelta(days=7)
NEEDS_ANSWER = Q(answered_at=None) | Q(reopened_at__isnull=False)


def open_inquiries(house: Property) -> QuerySet[Inquiry]:
    """Undecided, still to come and not silent for longer than `OPEN_FOR`; or waiting for staff again."""
    since = timezone.now() - OPEN_FOR
    undecided = Q(
        Q(arrival=None) | Q(arrival__gte=house.business_date) | Q(is_unconfirmed=True),
        Q(received_at__gte=since) | Q(answered_at__gte=since) | Q(kind=Inquiry.Kind.BOOKING),
        booked_at=None,
        lost_at=None,
    )
    return Inquiry.objects.filter(undecided | Q(reopened_at__gte=since))


def to_answer(house: Property) -> QuerySet[Inquiry]:
    return open_inquiries(house).filter(NEEDS_ANSWER)


def by_priority(inquiries: QuerySet[Inquiry], house: Property) -> QuerySet[Inquiry]:
    """Chance times value, rising as the reply falls due.

    In the last quarter of its time to reply a request goes to the top, the earliest deadline first. So the
    least likely has its turn before it is late, however many better ones keep coming.
    """
    now, reply_time = timezone.now(), timedelta(hours=house.reply_hours)
    last_call = Q(since__range=(now - reply_time, now - reply_time * 0.75))
    group = Case(
        When(~NEEDS_ANSWER, then=3),
        When(last_call, then=0),
        When(~Q(kind=Inquiry.Kind.BOOKING), since__lt=now - COLD_AFTER, then=2),
        default=1,
    )
    urgency = Case(
        When(~NEEDS_ANSWER, then=1.0),
        *(
            When(since__lt=now - reply_time * share, then=factor)
            for share, factor in ((1, 3.0), (0.5, 2.0), (0.25, 1.5))
        ),
        default=1.0,
    )
    value = Coalesce(NullIf(Cast("value", FloatField()), Value(0.0)), Value(1.0))
    # One that is not scored yet has only just come in, and must not drop out of sight.
    priority = (F("chance") * value * urgency).desc(nulls_first=True)
    return (
        inquiries.alias(since=Coalesce("reopened_at", "received_at"))
        .annotate(due_at=F("since") + reply_time)
        .order_by(group, Case(When(last_call & NEEDS_ANSWER, then="since")), priority, "received_at", "id")
    )


def model_basis() -> str:
    return ScoringModel.objects.order_by("id").values_list("basis", flat=True).last() or ""
