"""Entering an event, and changing or deleting an event or an uploaded series."""

from django.db import transaction

from forecasting.audit_events import ForecastEventEntered, StudyInputChanged
from forecasting.models import Event, Series
from resort_core import audit
from resort_core.audit_events import Deleted
from resort_core.models import User


@transaction.atomic
def save(record: Event | Series, *, user: User) -> None:
    event = StudyInputChanged() if record.pk else ForecastEventEntered()
    if isinstance(record, Event):
        record.name = _known_spelling(record.name)
    record.save()
    audit.record(record, event, user=user)


@transaction.atomic
def delete(record: Event | Series, *, user: User) -> None:
    audit.record(record, Deleted(record.name), user=user)
    record.delete()


def _known_spelling(name: str) -> str:
    """Events of one name are one variable, whatever the letters' case."""
    return Event.objects.filter(name__iexact=name).values_list("name", flat=True).first() or name
