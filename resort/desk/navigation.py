"""What the frame around every page shows."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.urls import resolve, reverse

from resort_core.models import User
from resort_core.roles import Right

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
    return {
        heading: [
            Link(label, reverse(name), icon, vars(resolve(reverse(name)).func)["right"])
            for label, name, icon in entries
        ]
        for heading, entries in _MENU.items()
    }


def page_context(request: HttpRequest) -> dict[str, Any]:
    context = {"hotel": getattr(request, "hotel", None), "demo_label": settings.DEMO_LABEL}
    user = getattr(request, "user", None)
    if not isinstance(user, User):
        return context
    menu = {heading: [link for link in links if user.may(link.right)] for heading, links in _links().items()}
    urls = [link.url for links in menu.values() for link in links if request.path.startswith(link.url)]
    return context | {
        "me": user,
        "may": {right.name.lower(): user.may(right) for right in Right},
        "menu": {heading: links for heading, links in menu.items() if links},
        "current_url": "" if urls == ["/"] and request.path != "/" else max(urls, key=len, default=""),
    }
