"""What an operator must hear of: a dead worker, a stale forecast, stuck mail, a failed backup."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Count, Max, Q
from django.utils import timezone

from forecasting.models import ForecastRun
from resort_core import jobs, outbox
from resort_core.business_date import due_business_date
from resort_core.dates import short
from resort_core.models import Job, Property, Pulse
from resort_core.text import plural

CHECKS = ("general", "training", "forecast", "mail", "backup")
_NOTED_EVERY = timedelta(seconds=30)
_SILENT_FOR = timedelta(minutes=3)
_FORECAST_TAKES = timedelta(hours=2)
_MAIL_TAKES = timedelta(minutes=30)


def note_pulse(queue: str) -> bool:
    """Whether it was time for one. Writing at every tick would compete with the desk for the database."""
    now = timezone.now()
    if Pulse.objects.filter(queue=queue, at__range=(now - _NOTED_EVERY, now)).exists():
        return False
    Pulse.objects.bulk_create(
        [Pulse(queue, now)], update_conflicts=True, unique_fields=["queue"], update_fields=["at"]
    )
    return True


def start_afresh() -> None:
    """Workers that are only starting are given their time, as if they had just been seen."""
    for queue in ("general", "training"):
        note_pulse(queue)


def problems(hotel: Property) -> dict[str, str]:
    """By the name of the check."""
    now = timezone.now()
    pulses = dict(Pulse.objects.values_list("queue", "at"))
    found = {}

    def is_silent(queue: str) -> bool:
        return queue not in pulses or now - pulses[queue] > _SILENT_FOR

    if is_silent("general"):
        found["general"] = (
            f"The general worker, beat or the broker is down{_since(pulses.get('general'))}. "
            "No mail is sent, and the night audit does not run by itself."
        )
    # Its calls come from the general worker, and wait while it trains.
    elif is_silent("training") and not jobs.is_training():
        found["training"] = (
            f"The training worker is down{_since(pulses.get('training'))}. No forecast is made."
        )
    made_on = ForecastRun.objects.aggregate(day=Max("business_date"))["day"]
    if made_on and made_on < due_business_date(hotel, ago=_FORECAST_TAKES):
        found["forecast"] = f"The forecast is out of date: it is from {short(made_on)}."
    if settings.SENDS_MAIL and (trouble := _mail_trouble(now)):
        found["mail"] = trouble
    last = Job.objects.filter(kind=Job.Kind.BACKUP, finished_at__isnull=False).order_by("-id")
    if settings.BACKUPS_KEPT and (error := last.values_list("error", flat=True).first()):
        found["backup"] = f"The last nightly backup failed: {error}"
    return found


def _mail_trouble(now: datetime) -> str:
    is_stuck = Q(next_attempt_at__isnull=False, queued_at__lt=now - _MAIL_TAKES)
    found = outbox.unsent().aggregate(
        stuck=Count("pk", filter=is_stuck), refusal=Max("error", filter=Q(is_refused=True))
    )
    if found["refusal"]:
        return f"Mail is being refused. Check the login in EMAIL_URL, and EMAIL_FROM. {found['refusal']}"
    if found["stuck"]:
        mails = plural(found["stuck"], "mail has", "mails have")
        return f"{mails} waited in the outbox for over half an hour."
    return ""


def _since(moment: datetime | None) -> str:
    return f", since {timezone.localtime(moment):%-d %b, %H:%M}" if moment else ""
