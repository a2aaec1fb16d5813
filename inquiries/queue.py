"""Whom to answer first. The score orders the work and does nothing else."""

from datetime import timedelta

from django.db.models import BooleanField, Case, ExpressionWrapper, F, FloatField, Q, QuerySet, Value, When
from django.db.models.functions import Cast, Coalesce, NullIf
from django.utils import timezone

from inquiries.models import Inquiry, ScoringModel
from resort_core.models import Property
from resort_core.stored_facts import in_words

OPEN_FOR = timedelta(days=30)
COLD_AFTER = timedelta(days=7)
# A booking settles a request that was only dates. Whatever else the guest wrote still needs its answer.
_HAS_WORDS = Q(Q(is_unconfirmed=True) | ~Q(message=""), batch=None)
_NEVER_ANSWERED = Q(Q(booked_at=None) | _HAS_WORDS, answered_at=None, lost_at=None)
NEEDS_ANSWER = _NEVER_ANSWERED | Q(reopened_at__isnull=False)
WAITS = ExpressionWrapper(NEEDS_ANSWER, BooleanField())
_FOR_SALE = Q(kind__in=[Inquiry.Kind.REQUEST, Inquiry.Kind.BOOKING], booked_at=None)


def open_inquiries(hotel: Property) -> QuerySet[Inquiry]:
    """Those that wait for staff, however old, and the recent ones that the guest may still book.

    An import is the history of another system, so its unanswered rows are open only while they are recent.
    """
    since = timezone.now() - OPEN_FOR
    waits_for_staff = Q(_NEVER_ANSWERED, batch=None) | Q(reopened_at__isnull=False)
    is_recent = Q(
        Q(arrival=None) | Q(arrival__gte=hotel.business_date) | Q(is_unconfirmed=True),
        Q(received_at__gte=since) | Q(answered_at__gte=since),
        kind=Inquiry.Kind.REQUEST,
    )
    undecided = Q(is_recent | Q(kind=Inquiry.Kind.BOOKING), booked_at=None, lost_at=None)
    return Inquiry.objects.filter(waits_for_staff | undecided)


def to_score(hotel: Property) -> QuerySet[Inquiry]:
    return open_inquiries(hotel).filter(_FOR_SALE)


def to_answer(hotel: Property) -> QuerySet[Inquiry]:
    return open_inquiries(hotel).filter(NEEDS_ANSWER)


def by_priority(inquiries: QuerySet[Inquiry], hotel: Property) -> QuerySet[Inquiry]:
    """Chance times value, rising as the reply falls due.

    In the last quarter of its time to reply a request goes to the top, the earliest deadline first. So the
    least likely has its turn before it is late, however many better ones keep coming.
    """
    now = timezone.now()
    reply_time = timedelta(hours=hotel.reply_hours)
    last_call = Q(since__range=(now - reply_time, now - reply_time * 0.75))
    # From the top: nearly late, waiting, gone cold, and answered.
    group = Case(
        When(~NEEDS_ANSWER, then=3),
        When(last_call, then=0),
        When(~Q(kind__in=[Inquiry.Kind.BOOKING, Inquiry.Kind.STAY]), since__lt=now - COLD_AFTER, then=2),
        default=1,
    )
    urgency = Case(
        When(~NEEDS_ANSWER, then=1.0),
        When(since__lt=now - reply_time, then=3.0),
        When(since__lt=now - reply_time * 0.5, then=2.0),
        When(since__lt=now - reply_time * 0.25, then=1.5),
        default=1.0,
    )
    value = Coalesce(NullIf(Cast("value", FloatField()), Value(0.0)), Value(1.0))
    worth = Case(When(_FOR_SALE, then=F("chance") * value * urgency), When(kind=Inquiry.Kind.OTHER, then=0.0))
    # No worth is known for a guest who has booked, nor for a request that has only just come in. Both lead.
    priority = worth.desc(nulls_first=True)
    return (
        inquiries.alias(since=Coalesce("reopened_at", "received_at"))
        .annotate(due_at=F("since") + reply_time, waits=WAITS)
        .order_by(group, Case(When(last_call & NEEDS_ANSWER, then="since")), priority, "received_at", "id")
    )


def model_basis() -> str:
    return in_words(ScoringModel.objects.order_by("id").values_list("rests_on", flat=True).last())
