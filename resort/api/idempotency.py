"""Idempotency: a request that is sent again with the same key is done once."""

import json
from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.utils import timezone
from rest_framework.exceptions import APIException, ValidationError
from rest_framework.request import Request

from resort.api.models import Receipt
from resort_core.models import User

HEADER = "Idempotency-Key"
KEPT_FOR = timedelta(days=30)
_LONGEST_KEY = 200


class KeyReused(APIException):
    status_code = 409
    default_code = "key_reused"
    default_detail = "This idempotency key was used for another request."


def once(request: Request, user: User, action: Callable[[], int]) -> int:
    """`action` returns the id of what it made or changed. A refused request may be sent again."""
    if not (key := request.headers.get(HEADER)):
        return action()
    if len(key) > _LONGEST_KEY or not key.isprintable():
        raise ValidationError({HEADER: f"It has at most {_LONGEST_KEY} printable characters."})
    asked = json.dumps([request.method, request.path, request.data], sort_keys=True)
    fingerprint = sha256(asked.encode()).hexdigest()
    with transaction.atomic():
        receipt, _ = Receipt.objects.get_or_create(user=user, key=key, defaults={"fingerprint": fingerprint})
        if receipt.fingerprint != fingerprint:
            raise KeyReused
        if receipt.record_id is None:
            receipt.record_id = action()
            receipt.save(update_fields=["record_id"])
            Receipt.objects.filter(made_at__lt=timezone.now() - KEPT_FOR).delete()
    return receipt.record_id
