"""An event as it is sent. It holds ids, room numbers and addresses, and nothing about a person."""

import json
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from reservations.models import Room
from resort.api.webhooks.models import Delivery, Webhook


@dataclass(frozen=True)
class Event:
    type: str
    at: datetime
    data: dict[str, Any]
    # Random, because a restored backup gives its rows' ids out a second time.
    id: str = field(default_factory=lambda: f"evt_{uuid4().hex}")

    def delivery_to(self, webhook: Webhook) -> Delivery:
        """Not saved yet."""
        timestamp = f"{self.at.astimezone(UTC):%Y-%m-%dT%H:%M:%S.%fZ}"
        body = json.dumps({"id": self.id, "type": self.type, "timestamp": timestamp, "data": self.data})
        return Delivery(
            webhook=webhook, event_id=self.id, event_type=self.type, body=body, queued_at=timezone.now()
        )


def record(endpoint: str, pk: int | None) -> dict[str, Any] | None:
    """Where the API has it. Without RESORT_URL, the address is only a path."""
    if pk is None:
        return None
    return {"id": pk, "url": settings.RESORT_URL + reverse(f"api-{endpoint}-detail", args=[pk])}


def room(found: Room | None) -> dict[str, Any] | None:
    return {"id": found.pk, "number": found.number} if found else None
