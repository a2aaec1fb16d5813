"""What a page reads from its request besides a form, and how it answers a form that is out of date."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from resort_core import audit
from resort_core.access import StaffRequest
from resort_core.forms.fields import DayField
from resort_core.refusals import Stale
from resort_core.text import one_line

_ROWS_A_PAGE = 50
# A longer number may not fit the database's integers.
_MOST_ID_DIGITS = 18


def page_of(rows: QuerySet[Any] | list[Any], request: HttpRequest) -> Page[Any]:
    return Paginator(rows, _ROWS_A_PAGE).get_page(request.GET.get("page"))


def day_in(request: StaffRequest, name: str) -> date:
    """The day that a page is asked to show; the business date if it is not asked, or not understood."""
    try:
        day: date = DayField().clean(request.GET.get(name))
    except ValidationError:
        return request.hotel.business_date
    return day


def id_in(request: HttpRequest, name: str) -> int:
    """0, which is nobody's id, if there is none."""
    text = request.GET.get(name) or request.POST.get(name, "")
    return int(text) if _is_id(text) else 0


def ids_in(texts: Iterable[str]) -> list[int]:
    """Each text may hold several, with commas between them."""
    words = ",".join(texts).split(",")
    return [int(word) for word in words if _is_id(word)]


def _is_id(text: str) -> bool:
    return text.isdecimal() and len(text) <= _MOST_ID_DIGITS


def text_in(request: HttpRequest, name: str) -> str:
    return one_line(request.GET.get(name, ""))[:100]


def return_address(request: HttpRequest, default: str) -> str:
    """The page on which the form was, if it names one of ours."""
    address = request.POST.get("next", "")
    is_ours = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return address if is_ours else default


def seen_in(request: HttpRequest) -> int | None:
    """The version of the record that the form showed."""
    return id_in(request, "seen") if "seen" in request.POST else None


def tell_stale(request: HttpRequest, stale: Stale, more: str = "") -> None:
    """A form that is sent twice is outdated by its own first sending, and that was saved."""
    entries = stale.entries if isinstance(stale, audit.ChangedSince) else ()
    if {entry.user_id for entry in entries} == {request.user.pk}:
        changes = " ".join(f"At {audit.EntrySummary(entry.at, entry.event)}" for entry in entries)
        told = f"Your own change is saved. {changes} This page was older, so nothing more was saved."
        messages.warning(request, told + more)
    else:
        messages.error(request, f"{stale}{more}")


def reload_stale_form(request: HttpRequest, stale: Stale, notes: str = "") -> HttpResponse:
    """Back to the form as things are now: saving what it showed would undo the other change."""
    typed = f" Your notes were: {notes}" if notes else ""
    tell_stale(request, stale, f" The form now shows how things stand.{typed}")
    return redirect(request.get_full_path())
