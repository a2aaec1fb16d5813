"""The one shape of an error."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from rest_framework import exceptions, serializers

from reservations.sales.new_reservation import PriceChanged
from reservations.sales.restrictions import RulesBroken
from resort_core.audit import ChangedSince
from resort_core.refusals import Refusal, Stale
from resort_core.views.errors import json_error

_CODES = {Stale: "stale", ChangedSince: "stale", PriceChanged: "price_changed", RulesBroken: "rules_broken"}
_STATUSES = {400: "invalid", 401: "unauthenticated", 403: "forbidden"}


class ErrorDetailSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    message = serializers.CharField(help_text="For a person to read.")
    details = serializers.DictField(
        child=serializers.CharField(), help_text="By field, such as rooms.0.adults."
    )


class ErrorSerializer(serializers.Serializer[Any]):
    error = ErrorDetailSerializer()


def handle(error: Exception, context: Any) -> HttpResponse | None:
    if isinstance(error, Refusal):
        parts = getattr(context["view"], "parts", "") if error.part is not None else ""
        field = f"{parts}.{error.part}.{error.field}".rstrip(".") if parts else error.field
        return json_error(
            409, _CODES.get(type(error), "refused"), str(error), {field: str(error)} if field else {}
        )
    if isinstance(error, Http404 | PermissionDenied):
        error = exceptions.NotFound() if isinstance(error, Http404) else exceptions.PermissionDenied()
    if isinstance(error, RecursionError):
        error = exceptions.ParseError("The JSON is nested too deeply.")
    if not isinstance(error, exceptions.APIException):
        return None
    details = dict(_flattened(error.detail)) if isinstance(error, exceptions.ValidationError) else {}
    message = " ".join(f"{name}: {text}" if name else text for name, text in details.items()) or str(
        error.detail
    )
    details.pop("", None)
    response = json_error(
        error.status_code, _STATUSES.get(error.status_code, error.default_code), message, details
    )
    for header, name in (("WWW-Authenticate", "auth_header"), ("Retry-After", "wait")):
        if value := getattr(error, name, None):
            response[header] = str(value)
    return response


def _flattened(detail: Any, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(detail, str):
        yield path, detail
    elif isinstance(detail, list) and detail and isinstance(detail[0], str):
        yield path, " ".join(detail)
    else:
        for key, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
            yield from _flattened(inner, path if key == "non_field_errors" else f"{path}.{key}".lstrip("."))
