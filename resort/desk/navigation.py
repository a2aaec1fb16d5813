"""What the frame around every page shows."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import chain, starmap
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.urls import resolve, reverse

from resort_core.models import User
from resort_core.staff.roles import Right

# Heading -> label, URL name and icon. Who sees an entry follows from its view's own right.
_MENU = {
    "": [
        ("Dashboard", "dashboard", "home"),
        ("Tape chart", "tape", "tape"),
        ("Availability", "availability", "calendar"),
        ("Reservations", "reservations", "bed"),
        ("Day lists", "day_list", "list"),
        ("Inquiries", "inquiries", "inbox"),
        ("Groups", "blocks", "flag"),
        ("Portal calendars", "channels", "globe"),
        ("Guests", "guests", "people"),
        ("Companies", "companies", "case"),
        ("Housekeeping", "housekeeping", "door"),
    ],
    "Money": [
        ("Billing", "billing", "receipt"),
        ("Night audit", "night_audit", "moon"),
        ("Reports", "reports", "bars"),
        ("Rates", "rates", "tag"),
        ("Forecast", "forecast", "trend"),
    ],
    "Manage": [
        ("Set-up", "setup_home", "sliders"),
        ("Import", "imports", "upload"),
        ("Nightly job", "nightly", "cycle"),
        ("Outbox", "outbox", "mail"),
    ],
}


@dataclass(frozen=True)
class Link:
    label: str
    url: str
    icon: str
    right: Right


@cache
def _links() -> dict[str, list[Link]]:
    return {heading: list(starmap(_link, entries)) for heading, entries in _MENU.items()}


def _link(label: str, url_name: str, icon: str) -> Link:
    url = reverse(url_name)
    view = resolve(url).func
    return Link(label, url, icon, vars(view)["right"])


def page_context(request: HttpRequest) -> dict[str, Any]:
    hotel = getattr(request, "hotel", None)
    context = {"hotel": hotel, "demo_label": settings.DEMO_LABEL}
    user = getattr(request, "user", None)
    if not isinstance(user, User):
        return context
    menu = {}
    for heading, links in _links().items():
        if allowed := [link for link in links if user.may(link.right)]:
            menu[heading] = allowed
    return context | {
        "me": user,
        "may": {right.name.lower(): user.may(right) for right in Right},
        "duties": dict.fromkeys(hotel.duties, True) if hotel else {},
        "menu": menu,
        "current_url": _current_url(chain.from_iterable(menu.values()), request.path),
    }


def _current_url(links: Iterable[Link], path: str) -> str:
    """Of the entry that the page is under. No page is under the dashboard, whose address is "/"."""
    urls = [link.url for link in links if path.startswith(link.url)]
    longest = max(urls, key=len, default="")
    return "" if longest == "/" and path != "/" else longest
