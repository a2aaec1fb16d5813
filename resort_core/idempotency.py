"""A request is acted on once, however often it is sent: `do_once`, and `once` for a staff form.

A request brings a key. A double click or a program's retry sends the same key with the same content, and
nothing more is done. The same key with other content is refused, because nobody can tell a correction
from a further request.

An id that another system gave, such as a Message-ID or Stripe's, is no such key. It is a unique column of
the record that it names, as `Message.key` is. A job's key likewise names the work, and not a request.
"""

import json
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar
from uuid import UUID, uuid4, uuid5

from django import forms
from django.contrib import messages
from django.db import IntegrityError, models, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.datastructures import MultiValueDict

from resort_core.models import IdempotencyKey
from resort_core.refusals import Refusal

_Result = TypeVar("_Result")


class KeyReused(Refusal):
    """The key was acted on, and has come again with other content."""

    def __init__(self) -> None:
        super().__init__("key_reused", "This idempotency key was used for another request.")


class SentBefore(Refusal):
    """The form was acted on, and has come again with other answers."""


class _KeyTaken(Exception):
    """Tells a taken key from an `IntegrityError` of the action's own."""


def do_once(
    key: UUID, action: Callable[[], _Result], *, content: str = "", kept_for: timedelta | None = None
) -> _Result | None:
    """What the action returns, or None for a repeat. An action that is refused leaves its key unused.

    If the action returns a record or an id, `record_id_for` finds that later.
    """
    # Two rows are written: the key shows that something was done, and this one that it was the same thing.
    key_with_content = uuid5(key, content)
    try:
        with transaction.atomic():
            _take([key, key_with_content], kept_for)
            result = action()
            _remember(key, result)
            if kept_for:
                IdempotencyKey.objects.filter(expires_at__lt=timezone.now()).delete()
            return result
    except _KeyTaken:
        if IdempotencyKey.objects.filter(key=key_with_content).exists():
            return None
        raise KeyReused from None


def record_id_for(key: UUID) -> int | None:
    """The id of what the key's action returned. The record may have been deleted since."""
    return IdempotencyKey.objects.filter(key=key).values_list("record_id", flat=True).first()


def _take(keys: list[UUID], kept_for: timedelta | None) -> None:
    """Of two requests at the same moment, the second waits here for the first one's outcome."""
    expires_at = timezone.now() + kept_for if kept_for else None
    try:
        IdempotencyKey.objects.bulk_create(IdempotencyKey(key=key, expires_at=expires_at) for key in keys)
    except IntegrityError:
        raise _KeyTaken from None


def _remember(key: UUID, result: object) -> None:
    record_id = result.pk if isinstance(result, models.Model) else result
    if isinstance(record_id, int):
        IdempotencyKey.objects.filter(key=key).update(record_id=record_id)


class KeyField(forms.UUIDField):
    """A form's hidden key, which names one showing of it. The field is always called `key`."""

    def __init__(self, *, required: bool = False) -> None:
        super().__init__(initial=uuid4, required=required, widget=forms.HiddenInput)

    def has_changed(self, initial: object, data: object) -> bool:
        return False


class KeyForm(forms.Form):
    """For a button that asks nothing."""

    key = KeyField()


def once(form: forms.BaseForm, action: Callable[[], _Result]) -> _Result | None:
    """Runs the action of a valid form. None if the very same form was acted on before.

    A user who goes back in the browser and changes something gets `SentBefore`. The form then has a new
    key, so that it can be sent as it is shown again.
    """
    assert isinstance(form.data, MultiValueDict)
    key = form.fields["key"].clean(form["key"].data) or uuid4()
    # All that the request sent, the page's other forms included.
    sent = sorted(form.data.lists())
    # The CSRF token is masked anew each time that a page is drawn.
    answers = [(name, values) for name, values in sent if name != "csrfmiddlewaretoken"]
    try:
        return do_once(key, action, content=json.dumps(answers))
    except KeyReused:
        form.data = MultiValueDict(dict(sent))
        form.data[form.add_prefix("key")] = str(uuid4())
        raise SentBefore(
            "form_sent_before",
            "Nothing new was saved. This form was sent before with other entries, and those still stand. "
            "To save these as well, send it again.",
        ) from None


def tell_outcome(request: HttpRequest, done: str | None) -> None:
    """`done` says what the action did, and is None if `once` did not run it."""
    if done is None:
        messages.info(request, "That was done already. Nothing new was saved.")
    else:
        messages.success(request, done)
