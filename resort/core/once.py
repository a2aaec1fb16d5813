from collections.abc import Callable
from typing import TypeVar
from uuid import UUID

from django.db import transaction

from resort.core.models import SentForm

_Result = TypeVar("_Result")


@transaction.atomic
def once(key: UUID, action: Callable[[], _Result]) -> _Result | None:
    """None if a form with this key was acted on before. A refused one may be sent again."""
    _, is_new = SentForm.objects.get_or_create(key=key)
    return action() if is_new else None
