"""How a page answers a form whose record has changed since it was shown."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from resort_core import audit
from resort_core.refusals import Stale
from resort_core.web.request_values import id_in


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
