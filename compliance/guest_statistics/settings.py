"""Changing the statistics' settings."""

from collections.abc import Mapping

from compliance.guest_statistics.audit_events import StatisticsSettingsChanged
from compliance.guest_statistics.groups import Groups
from compliance.models.guest_statistics import StatisticsSettings
from reservations import lock
from resort_core import audit
from resort_core.models import User


def save_settings(*, beds: Mapping[int, int], groups: Groups, user: User | None, **ross1000: str) -> None:
    """`beds` go by the room type's id. `ross1000` are the hotel's `code`, `tourism` and `transport`."""
    values = {"beds": {str(pk): count for pk, count in beds.items()}, "groups": groups, **ross1000}
    with lock.locked_hotel() as hotel:
        stored = StatisticsSettings.current()
        if any(getattr(stored, name) != value for name, value in values.items()):
            StatisticsSettings.objects.update_or_create(defaults=values)
            audit.record(hotel, StatisticsSettingsChanged(), user=user)
