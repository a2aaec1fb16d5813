"""A webhook that shows what door locks would be told. It is paused, and its host cannot exist."""

from resort.api.webhooks.changes import add_webhook, pause
from resort.api.webhooks.event_types import EventType
from resort_core.models import User


def add_example_webhook(user: User) -> None:
    """Call it last: whatever happens afterwards is queued for it."""
    webhook, _ = add_webhook(
        name="Door locks (example)",
        url="https://locks.invalid/resort",
        types=[name for name in EventType.values if name.startswith("stay.")],
        user=user,
    )
    pause(webhook, user=user)
