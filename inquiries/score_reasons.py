"""A score's main reasons, in a clerk's words."""

from collections.abc import Mapping
from math import expm1, isnan
from typing import Any

from inquiries.models import Inquiry
from resort_core.countries import country_names, language_names
from resort_core.text import plural

_MOST = 3
# In log-odds. Anything less moves a chance by under a point.
_NOTICEABLE = 0.03


def main_reasons(
    inquiry: Inquiry, effects: Mapping[Any, float], known: Mapping[Any, Any]
) -> list[tuple[bool, str]]:
    """`known` are the request's features."""
    noticeable = [topic for topic in effects if abs(effects[topic]) >= _NOTICEABLE]
    strongest = sorted(noticeable, key=lambda topic: -abs(effects[topic]))
    return [(bool(effects[topic] > 0), _in_words(topic, inquiry, known)) for topic in strongest[:_MOST]]


def _in_words(topic: str, inquiry: Inquiry, known: Mapping[Any, Any]) -> str:
    arrival = inquiry.arrival
    match topic:
        case "lead_time" if arrival:
            days = round(expm1(known["lead_time"]))
            return f"asks {plural(days, 'day')} ahead" if days else "asks for the same day"
        case "season" if arrival:
            return f"arrives in {arrival:%B}"
        case "weekday" if arrival:
            return f"arrives on a {arrival:%A}"
        case "nights" if inquiry.length is not None:
            return plural(inquiry.length, "night")
        case "fullness" if not isnan(known["fullness"]):
            return f"house was {known['fullness']:.0%} full"
        case "party":
            children = (
                plural(len(inquiry.children_ages), "child", "children")
                if inquiry.children_ages
                else "no children"
            )
            return f"{plural(inquiry.adults, 'adult')}, {children}" if inquiry.adults else "party not given"
        case "stays":
            return "has stayed before" if known["earlier_stays"] else "has not stayed before"
        case "history":
            return _history(known)
        case "message":
            return "what the message says" if inquiry.message else "no message"
        case "source":
            return f"came by {inquiry.source}" if inquiry.source else "source not known"
        case "country":
            return f"from {country_names().get(inquiry.country, 'an unknown country')}"
        case "language":
            return f"writes in {language_names().get(inquiry.language, 'an unknown language')}"
    return "dates not given"


def _history(known: Mapping[Any, Any]) -> str:
    if known["same_stay_booked"]:
        return "has booked these dates already"
    if known["recent_bookings"] or known["earlier_bookings"]:
        return "has booked before"
    if recent := round(expm1(known["recent_requests"])):
        return f"{plural(recent, 'other request')} in two weeks"
    return "has asked before" if known["earlier_requests"] else "first request"
