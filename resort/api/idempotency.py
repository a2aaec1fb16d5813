"""The Idempotency-Key header, as a key for `resort_core.idempotency`."""

import json
from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256
from uuid import NAMESPACE_OID, uuid5

from rest_framework.exceptions import ValidationError
from rest_framework.request import Request

from resort_core.idempotency import do_once, record_id_for
from resort_core.models import User

HEADER = "Idempotency-Key"
KEPT_FOR = timedelta(days=30)
_LONGEST_KEY = 200


def once(request: Request, user: User, action: Callable[[], int]) -> int:
    """`action` returns the id of what it made or changed, and a repeat gets the same id."""
    sent_key = request.headers.get(HEADER)
    if not sent_key:
        return action()
    if len(sent_key) > _LONGEST_KEY or not sent_key.isprintable():
        raise ValidationError({HEADER: f"It has at most {_LONGEST_KEY} printable characters."})
    # Each user has keys of their own. Stored keys depend on how these two are made.
    key = uuid5(NAMESPACE_OID, f"{user.pk}:{sent_key}")
    asked = json.dumps([request.method, request.path, request.data], sort_keys=True)
    content = sha256(asked.encode()).hexdigest()

    record_id = do_once(key, action, content=content, kept_for=KEPT_FOR)
    if record_id is None:
        record_id = record_id_for(key)
    assert record_id is not None
    return record_id
