"""A score's main reasons. They are stored as facts, and put into a clerk's words when they are shown."""

import calendar
from collections.abc import Mapping
from functools import lru_cache
from math import expm1, isnan
from typing import TYPE_CHECKING, Any

from django.db import models
from django.utils.translation import get_language

from resort_core.countries import country_names, language_names
from resort_core.personal_data_in_json import Code
from resort_core.phrases import Phrase, Plural
from resort_core.stored_facts import StoredFact, in_words

if TYPE_CHECKING:
    from inquiries.models import Inquiry

_MOST = 3
# In log-odds. Anything less moves a chance by under a point.
_NOTICEABLE = 0.03


class Trait(models.TextChoices):
    """The reasons that need no value."""

    SAME_DAY = "same_day", "asks for the same day"
    NO_DATES = "no_dates", "dates not given"
    NO_PARTY = "no_party", "party not given"
    HAS_STAYED = "has_stayed", "has stayed before"
    HAS_NOT_STAYED = "has_not_stayed", "has not stayed before"
    MESSAGE = "message", "what the message says"
    NO_MESSAGE = "no_message", "no message"
    NO_SOURCE = "no_source", "source not known"
    HAS_BOOKED_THESE_DATES = "has_booked_these_dates", "has booked these dates already"
    HAS_BOOKED = "has_booked", "has booked before"
    HAS_ASKED = "has_asked", "has asked before"
    FIRST_REQUEST = "first_request", "first request"
    BOOKED_ON_PORTAL = "booked_on_portal", "booked on the portal"


class HasTrait(StoredFact):
    trait: Trait
    wording = "{trait}"


class AsksAhead(StoredFact):
    count: int
    wording = Plural("asks {count:,} day ahead", "asks {count:,} days ahead")


class ArrivesInMonth(StoredFact):
    month: int

    def phrase(self) -> Phrase:
        return Phrase("arrives in {month}", month=calendar.month_name[self.month])


class ArrivesOnWeekday(StoredFact):
    weekday: int

    def phrase(self) -> Phrase:
        return Phrase("arrives on a {weekday}", weekday=calendar.day_name[self.weekday])


class AsksForNights(StoredFact):
    count: int
    wording = Plural("{count:,} night", "{count:,} nights")


class HotelWasFull(StoredFact):
    percent: int
    wording = "house was {percent}% full"


class AsksForParty(StoredFact):
    adults: int
    children: int

    def phrase(self) -> Phrase:
        adults = Phrase(Plural("{count:,} adult", "{count:,} adults"), count=self.adults)
        if not self.children:
            return Phrase("{adults}, no children", adults=adults)
        children = Phrase(Plural("{count:,} child", "{count:,} children"), count=self.children)
        return Phrase("{adults}, {children}", adults=adults, children=children)


class CameBySource(StoredFact):
    source: str
    wording = "came by {source}"


class ComesFromCountry(StoredFact):
    country: Code

    def phrase(self) -> Phrase:
        name = country_names().get(self.country)
        return Phrase("from {country}", country=name) if name else Phrase("from an unknown country")


class WritesInLanguage(StoredFact):
    language: Code

    def phrase(self) -> Phrase:
        name = language_names().get(self.language)
        return Phrase("writes in {name}", name=name) if name else Phrase("writes in an unknown language")


class AskedRecently(StoredFact):
    count: int
    wording = Plural("{count:,} other request in two weeks", "{count:,} other requests in two weeks")


def main_reasons(
    inquiry: "Inquiry", effects: Mapping[Any, float], known: Mapping[Any, Any]
) -> list[tuple[bool, StoredFact]]:
    """Each with whether it raises the chance. `known` are the request's features."""
    noticeable = [topic for topic in effects if abs(effects[topic]) >= _NOTICEABLE]
    strongest = sorted(noticeable, key=lambda topic: -abs(effects[topic]))
    return [(bool(effects[topic] > 0), _reason(topic, inquiry, known)) for topic in strongest[:_MOST]]


def reasons_in_words(stored_reasons: list[Any]) -> list[tuple[bool, str]]:
    language = get_language()
    return [(raises, _words(language, tuple(reason.items()))) for raises, reason in stored_reasons]


@lru_cache(maxsize=2000)
def _words(language: str | None, fields: tuple[tuple[str, Any], ...]) -> str:
    """The queue shows the same few reasons row after row."""
    return in_words(dict(fields))


def _reason(topic: str, inquiry: "Inquiry", known: Mapping[Any, Any]) -> StoredFact:
    arrival = inquiry.arrival
    match topic:
        case "lead_time" if arrival:
            days = round(expm1(known["lead_time"]))
            return AsksAhead(days) if days else HasTrait(Trait.SAME_DAY)
        case "season" if arrival:
            return ArrivesInMonth(arrival.month)
        case "weekday" if arrival:
            return ArrivesOnWeekday(arrival.weekday())
        case "nights" if inquiry.length is not None:
            return AsksForNights(inquiry.length)
        case "fullness" if not isnan(known["fullness"]):
            return HotelWasFull(round(100 * known["fullness"]))
        case "party" if inquiry.adults:
            return AsksForParty(inquiry.adults, len(inquiry.children_ages))
        case "party":
            return HasTrait(Trait.NO_PARTY)
        case "stays":
            return HasTrait(Trait.HAS_STAYED if known["earlier_stays"] else Trait.HAS_NOT_STAYED)
        case "history":
            return _history(known)
        case "message":
            return HasTrait(Trait.MESSAGE if inquiry.message else Trait.NO_MESSAGE)
        case "source":
            return CameBySource(inquiry.source) if inquiry.source else HasTrait(Trait.NO_SOURCE)
        case "country":
            return ComesFromCountry(inquiry.country)
        case "language":
            return WritesInLanguage(inquiry.language)
    return HasTrait(Trait.NO_DATES)


def _history(known: Mapping[Any, Any]) -> StoredFact:
    if known["same_stay_booked"]:
        return HasTrait(Trait.HAS_BOOKED_THESE_DATES)
    if known["recent_bookings"] or known["earlier_bookings"]:
        return HasTrait(Trait.HAS_BOOKED)
    if recent := round(expm1(known["recent_requests"])):
        return AskedRecently(recent)
    return HasTrait(Trait.HAS_ASKED if known["earlier_requests"] else Trait.FIRST_REQUEST)
