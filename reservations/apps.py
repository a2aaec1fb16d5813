"""Refreshes the catalogue whenever the set-up is saved."""

from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save


class ReservationsConfig(AppConfig):
    name = "reservations"

    def ready(self) -> None:
        from reservations import catalogue

        for model in catalogue.MODELS:
            post_save.connect(catalogue.changed, model)
            post_delete.connect(catalogue.changed, model)
