"""Making, revoking and recognising API tokens."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.utils import timezone

from resort.api.audit_events import ApiTokenMade, ApiTokenRevoked
from resort.api.models import Token
from resort_core import audit
from resort_core.busy_database import write_unless_busy
from resort_core.models import User

_USE_IS_NOTED_EVERY = timedelta(minutes=10)


@transaction.atomic
def make_token(*, name: str, owner: User, user: User | None) -> str:
    """Random enough that a fast hash protects it."""
    secret = f"resort_{secrets.token_urlsafe(32)}"
    token = Token.objects.create(name=name, user=owner, digest=_digest(secret))
    audit.record(token, ApiTokenMade(), user=user)
    return secret


@transaction.atomic
def revoke_token(token: Token, *, user: User | None) -> None:
    if Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now()):
        audit.record(token, ApiTokenRevoked(), user=user)


def live_token(secret: str) -> Token | None:
    live = Token.objects.filter(revoked_at=None, user__is_active=True).select_related("user")
    token = live.filter(digest=_digest(secret)).first()
    if not token:
        return None
    now = timezone.now()
    if not token.used_at or now - token.used_at >= _USE_IS_NOTED_EVERY:
        write_unless_busy(lambda: Token.objects.filter(pk=token.pk).update(used_at=now))
    return token


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
