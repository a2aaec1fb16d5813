"""The table behind `resort_core.idempotency`."""

from django.db import models


class IdempotencyKey(models.Model):
    """Written in its action's transaction, it makes a repeat harmless. It holds nothing about a guest."""

    key = models.UUIDField(primary_key=True)
    # What the action made or changed, so that a repeat can be led there. The caller knows the table.
    record_id = models.BigIntegerField(null=True)
    # Empty for a key that is kept for good.
    expires_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        db_table = "core_sentform"

    def __str__(self) -> str:
        return str(self.key)
