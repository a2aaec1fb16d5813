"""How the desk does with its requests."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import timedelta
from statistics import median

from django.db.models import Min
from django.utils import timezone

from inquiries.models import Inquiry
from inquiries.queue import WAITS
from resort_core.models import Property


@dataclass
class Results:
    requests: int = 0
    booked: int = 0
    in_time: int = 0
    # Not answered, and past their deadline.
    overdue: int = 0
    hours: list[float] = field(default_factory=list)
    lost: Counter[str] = field(default_factory=Counter)

    @property
    def conversion(self) -> float | None:
        return self.booked / self.requests if self.requests else None

    @property
    def answered(self) -> float | None:
        return len(self.hours) / self.requests if self.requests else None

    @property
    def median_hours(self) -> float | None:
        return median(self.hours) if self.hours else None

    @property
    def share_in_time(self) -> float | None:
        due = len(self.hours) + self.overdue
        return self.in_time / due if due else None

    @property
    def losses(self) -> list[tuple[str, int]]:
        return [(Inquiry.Loss(reason).label, count) for reason, count in self.lost.most_common()]


def results_by_source(hotel: Property, days: int) -> tuple[list[tuple[str, Results]], Results]:
    """Of the requests of the last days, without repeats. The busiest source first, and then all together."""
    by_source: dict[str, Results] = defaultdict(Results)
    whole = Results()
    now = timezone.now()
    reply_time = timedelta(hours=hotel.reply_hours)
    recent = Inquiry.objects.filter(received_at__gte=now - timedelta(days), repeats=None)
    # A file without any reply times says nothing of who was late.
    timed_imports = set(recent.exclude(answered_at=None).values_list("batch", flat=True).distinct())
    # Whichever of a guest's repeats staff answered or won, it counts for the first.
    repeats = (
        Inquiry.objects.filter(repeats__in=recent)
        .values_list("repeats")
        .annotate(Min("answered_at"), Min("booked_at"))
    )
    of_repeats = {pk: moments for pk, *moments in repeats}
    rows = recent.filter(kind=Inquiry.Kind.REQUEST).exclude(lost_because=Inquiry.Loss.NO_REQUEST)
    rows = rows.annotate(waits=WAITS)
    fields = (
        "pk",
        "source",
        "batch_id",
        "received_at",
        "answered_at",
        "booked_at",
        "lost_at",
        "lost_because",
    )
    for inquiry in rows.values_list(*fields, "waits", named=True):
        answered_later, booked_later = of_repeats.get(inquiry.pk, (None, None))
        answered = inquiry.answered_at or answered_later
        booked = inquiry.booked_at or booked_later
        waited_until = now if inquiry.waits else booked or inquiry.lost_at or now
        is_timed = inquiry.batch_id is None or inquiry.batch_id in timed_imports
        for results in (by_source[inquiry.source], whole):
            results.requests += 1
            results.booked += booked is not None
            if inquiry.lost_because and not booked:
                results.lost[inquiry.lost_because] += 1
            if answered:
                results.hours.append((answered - inquiry.received_at) / timedelta(hours=1))
                results.in_time += answered - inquiry.received_at <= reply_time
            elif is_timed:
                results.overdue += waited_until - inquiry.received_at > reply_time
    return sorted(by_source.items(), key=lambda pair: -pair[1].requests), whole


def median_reply_hours() -> float | None:
    """Of the last fifty requests that were answered."""
    latest = (
        Inquiry.objects.exclude(answered_at=None)
        .order_by("-received_at")
        .values_list("received_at", "answered_at")
    )
    hours = [(answered - received) / timedelta(hours=1) for received, answered in latest[:50] if answered]
    return median(hours) if hours else None
