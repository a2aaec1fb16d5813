"""The one shape of an error, and the codes that clients go by."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from rest_framework import exceptions, serializers

from reservations.sales.manager_overrides import RulesBroken
from reservations.sales.new_reservation import PriceChanged
from resort_core.idempotency import KeyReused
from resort_core.refusals import Refusal, Stale
from resort_core.views.errors import json_error

# These are published. A refusal's own code is finer, and may change.
_CODE_BY_CLASS = {
    Stale: "stale",
    PriceChanged: "price_changed",
    RulesBroken: "rules_broken",
    KeyReused: "key_reused",
}
_CODE_BY_STATUS = {400: "invalid", 401: "unauthenticated", 403: "forbidden"}


class ErrorDetailSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    message = serializers.CharField(help_text="For a person to read.")
    details = serializers.DictField(
        child=serializers.CharField(), help_text="By field, such as rooms.0.adults."
    )


class ErrorSerializer(serializers.Serializer[Any]):
    error = ErrorDetailSerializer()


def handle(error: Exception, context: Any) -> HttpResponse | None:
    """None for a fault of Resort's own, which Django then logs."""
    match error:
        case Refusal():
            return _refusal_response(error, getattr(context["view"], "parts", ""))
        case Http404():
            return _error_response(exceptions.NotFound())
        case PermissionDenied():
            return _error_response(exceptions.PermissionDenied())
        case RecursionError():
            return _error_response(exceptions.ParseError("The JSON is nested too deeply."))
        case exceptions.APIException():
            return _error_response(error)
    return None


def _refusal_response(refusal: Refusal, parts: str) -> HttpResponse:
    """`parts` names the list in the request whose items a refusal can be about."""
    field = refusal.field
    if parts and refusal.part is not None:
        field = f"{parts}.{refusal.part}.{field}".rstrip(".")
    details = {field: str(refusal)} if field else {}
    return json_error(409, _published_code(refusal), str(refusal), details)


def _published_code(refusal: Refusal) -> str:
    for kind, code in _CODE_BY_CLASS.items():
        if isinstance(refusal, kind):
            return code
    return "refused"


def _error_response(error: exceptions.APIException) -> HttpResponse:
    details = dict(_by_field(error.detail)) if isinstance(error, exceptions.ValidationError) else {}
    sentences = [f"{field}: {text}" if field else text for field, text in details.items()]
    message = " ".join(sentences) or str(error.detail)
    # What is about no field stands in the message only.
    details.pop("", None)
    code = _CODE_BY_STATUS.get(error.status_code, error.default_code)
    response = json_error(error.status_code, code, message, details)
    for header, attribute in (("WWW-Authenticate", "auth_header"), ("Retry-After", "wait")):
        if value := getattr(error, attribute, None):
            response[header] = str(value)
    return response


def _by_field(detail: Any, path: str = "") -> Iterator[tuple[str, str]]:
    """A serializer's nested errors, under paths such as rooms.0.adults."""
    if isinstance(detail, str):
        yield path, detail
    elif isinstance(detail, list) and detail and isinstance(detail[0], str):
        yield path, " ".join(detail)
    else:
        children = detail.items() if isinstance(detail, dict) else enumerate(detail)
        for key, child in children:
            child_path = path if key == "non_field_errors" else f"{path}.{key}".lstrip(".")
            yield from _by_field(child, child_path)
