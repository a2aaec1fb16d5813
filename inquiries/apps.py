"""The app's configuration."""

from django.apps import AppConfig


class InquiriesConfig(AppConfig):
    name = "inquiries"

    def ready(self) -> None:
        from inquiries import delivery
        from resort_core import outbox

        outbox.not_delivered.connect(delivery.note_not_delivered)
        outbox.delivered.connect(delivery.note_delivered)
