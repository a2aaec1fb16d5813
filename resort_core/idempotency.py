"""A form is acted on once, however often it is sent.

Its hidden key names one showing of the form. A double click sends the same key with the same answers.
Going back in the browser and changing something sends the same key with other answers, and then nobody
can tell a correction from a further request, so the user is asked.
"""

import json
from collections.abc import Callable
from typing import TypeVar
from uuid import UUID, uuid4, uuid5

from django import forms
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.datastructures import MultiValueDict

from resort_core.models import SentForm
from resort_core.refusals import Refusal

_Result = TypeVar("_Result")


class SentBefore(Refusal):
    """The form was acted on, and has come again with other answers."""


class KeyField(forms.UUIDField):
    def __init__(self) -> None:
        super().__init__(initial=uuid4, required=False, widget=forms.HiddenInput)

    def has_changed(self, initial: object, data: object) -> bool:
        return False


@transaction.atomic
def once(form: forms.BaseForm, action: Callable[[], _Result], *, field: str = "key") -> _Result | None:
    """Runs the action of a valid form. None if the very same form was acted on before.

    If it comes with other answers, this raises `SentBefore` and gives the form a new key, so that the
    user can send it as it is shown again. A form that the action refused may be sent again as well.
    """
    key = form.fields[field].clean(form[field].data) or uuid4()
    answers = uuid5(key, _answers(form))
    if _claim(key, answers):
        return action()
    if SentForm.objects.filter(key=answers).exists():
        return None
    data = MultiValueDict(dict(_lists(form)))
    data[form.add_prefix(field)] = str(uuid4())
    form.data = data
    raise SentBefore(
        "Nothing new was saved. This form was sent before with other entries, and those still stand. "
        "To save these as well, send it again."
    )


def tell_outcome(request: HttpRequest, done: str | None) -> None:
    """`done` says what the action did, and is None if `once` did not run it."""
    if done is None:
        messages.info(request, "That was done already. Nothing new was saved.")
    else:
        messages.success(request, done)


def _claim(*keys: UUID) -> bool:
    """Of two requests at the same moment, the second waits here for the first one's outcome."""
    try:
        with transaction.atomic():
            SentForm.objects.bulk_create(SentForm(key=key) for key in keys)
    except IntegrityError:
        return False
    return True


def _lists(form: forms.BaseForm) -> list[tuple[str, list[str]]]:
    """All that the request sent, the page's other forms included."""
    assert isinstance(form.data, MultiValueDict)
    return sorted(form.data.lists())


def _answers(form: forms.BaseForm) -> str:
    # The CSRF token is masked anew each time that a page is drawn.
    return json.dumps([entry for entry in _lists(form) if entry[0] != "csrfmiddlewaretoken"])
