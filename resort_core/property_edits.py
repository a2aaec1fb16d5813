"""Changing the property's own settings, such as its name and the end of its business day."""

from django.db import transaction

from resort_core import audit
from resort_core.audit_events import PropertySettingsChanged
from resort_core.models import Property, User


@transaction.atomic
def save_property_settings(hotel: Property, *, changed: list[str], user: User, seen: int | None) -> None:
    # Only these fields, because the business date may move on meanwhile. This also locks the row.
    hotel.save(update_fields=changed)
    audit.refuse_if_changed(hotel, seen=seen)
    audit.record(hotel, PropertySettingsChanged(changed), user=user)
