"""The top package is an app too, for its commands and its system check."""

from importlib import import_module

from django.apps import AppConfig


class ResortConfig(AppConfig):
    name = "resort"

    def ready(self) -> None:
        import_module("resort.settings_check")
