"""Mistakes in the settings, as a Django system check. `resort check` lists them with Django's own."""

from typing import Any

from django.conf import settings
from django.core import checks
from django.core.exceptions import ImproperlyConfigured


@checks.register("environment")
def check_environment(**options: Any) -> list[checks.Error]:
    return [
        checks.Error(f"{setting} {fault}", id=f"resort.{setting}")
        for setting, fault in settings.SETTING_MISTAKES
    ]


def require_sound_settings() -> None:
    """For whatever starts Resort. It leaves out Django's other checks, which load every page."""
    if errors := check_environment():
        raise ImproperlyConfigured("\n".join(error.msg for error in errors))
