"""Closed by default: a view is reached only if it is marked `public` or `needs` a right."""

import logging
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import InterfaceError, OperationalError, connection
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import resolve_url
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from resort_core.busy_database import FirstWrite, is_busy
from resort_core.duties import Duty
from resort_core.models import Property, User
from resort_core.staff.roles import Right
from resort_core.text import one_line
from resort_core.views import errors

logger = logging.getLogger(__name__)

MAX_FORM_BYTES = 1_000_000

_View = TypeVar("_View", bound=Callable[..., Any])


class HotelRequest(HttpRequest):
    hotel: Property


class StaffRequest(HotelRequest):
    user: User
    htmx: HtmxDetails


def public(view: _View) -> _View:
    vars(view)["is_public"] = True
    return view


def needs(right: Right, *duties: Duty, max_bytes: int = MAX_FORM_BYTES) -> Callable[[_View], _View]:
    """With duties, the page exists only for a property that has one of them."""

    def mark(view: _View) -> _View:
        vars(view).update(right=right, duties=duties, max_bytes=max_bytes)
        return view

    return mark


def exists_for(hotel: Property, view: Callable[..., Any]) -> bool:
    duties: Sequence[Duty] = getattr(view, "duties", ())
    return not duties or hotel.has(*duties)


class AccessMiddleware:
    """Gives each request its property, and checks the user's right and the size before a body is read."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            hotel = Property.objects.first()
        except (OperationalError, InterfaceError) as error:
            return _database_failed(request, error)
        vars(request)["hotel"] = hotel
        with timezone.override(hotel.zone if hotel else None), connection.execute_wrapper(FirstWrite()):
            response = self.get_response(request)
        # Desks are shared: the back button must not show guests to whoever comes next.
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    def process_view(
        self, request: StaffRequest, view: Callable[..., Any], *_: object
    ) -> HttpResponse | None:
        if not getattr(view, "is_public", False):
            if not request.user.is_authenticated or not request.hotel:
                if request.htmx:
                    return HttpResponseClientRedirect(resolve_url("sign_in"))
                return redirect_to_login(request.get_full_path())
            right = getattr(view, "right", None)
            if right is None or not request.user.may(right):
                raise PermissionDenied
            if not exists_for(request.hotel, view):
                raise Http404
        limit = getattr(view, "max_bytes", MAX_FORM_BYTES)
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdigit() and int(length) > limit:
            return errors.too_large(request, limit)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            return _database_failed(request, error)
        return None


def _database_failed(request: HttpRequest, error: Exception) -> HttpResponse:
    if is_busy(error):
        logger.warning("The database was too busy for %s.", request.path)
        return errors.database_busy(request)
    logger.error("The database failed on %s: %s", request.path, one_line(str(error)))
    return errors.database_down(request)
