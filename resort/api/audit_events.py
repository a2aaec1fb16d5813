"""What happens to the API's tokens and webhooks."""

from resort.api.webhooks.models import Webhook
from resort_core.audit_event_base import AuditEvent
from resort_core.phrases import Phrase, Plural


class ApiTokenMade(AuditEvent):
    wording = "Made"


class ApiTokenRevoked(AuditEvent):
    wording = "Revoked"


class WebhookPaused(AuditEvent):
    because: Webhook.Pause

    def phrase(self) -> Phrase:
        if self.because == Webhook.Pause.BY_HAND:
            return Phrase("Paused")
        return Phrase("Paused. {cause}", cause=self.because)


class WebhookResumed(AuditEvent):
    wording = "Resumed"


class WebhookSecretRenewed(AuditEvent):
    wording = "New secret made"


class WebhookTested(AuditEvent):
    wording = "Test asked for"


class WebhookEventsResent(AuditEvent):
    count: int
    wording = Plural("{count:,} event queued again", "{count:,} events queued again")
