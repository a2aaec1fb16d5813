"""Dates and parties, as a form and as an address."""

from collections.abc import Iterator
from datetime import date
from typing import Any, cast

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from online import formats
from online.models import SiteSettings
from online.room_search import Party, Pick, Search, first_arrival, last_departure
from reservations.child_ages import ADULT_AGE
from resort_core.forms.base import DayField, LineField
from resort_core.models import Property

MAX_ADULTS = 12
MAX_CHILDREN = 6


def _number(label: str, numbers: range, *, initial: int | None = None) -> forms.Field:
    choices = [*([("", "–")] if initial is None else []), *((number, number) for number in numbers)]
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        coerce=int,
        empty_value=cast(Any, initial),
        initial=initial,
        required=False,
    )


class DatesForm(forms.Form):
    arrival = DayField(label=gettext_lazy("Arrival"))
    departure = DayField(label=gettext_lazy("Departure"))

    def __init__(self, *args: Any, hotel: Property, site: SiteSettings, **options: Any) -> None:
        super().__init__(*args, **options)
        self.first = first_arrival(hotel)
        self.last = last_departure(hotel)
        self.site = site
        for name in ("arrival", "departure"):
            self.fields[name].widget.attrs |= {"min": self.first.isoformat(), "max": self.last.isoformat()}

    def clean(self) -> None:
        arrival = self.cleaned_data.get("arrival")
        departure = self.cleaned_data.get("departure")
        if arrival and departure and (problem := self.problem_with(arrival, departure)):
            self.add_error(*problem)

    def problem_with(self, arrival: date, departure: date) -> tuple[str, str] | None:
        if arrival < self.first:
            return "arrival", _("The earliest arrival is %(day)s.") % {"day": formats.day(self.first)}
        if departure <= arrival:
            return "departure", _("The departure must be after the arrival.")
        if departure > self.last:
            return "departure", _("The latest departure is %(day)s.") % {"day": formats.day(self.last)}
        return self.too_long(arrival, departure)

    def too_long(self, arrival: date, departure: date) -> tuple[str, str] | None:
        if (departure - arrival).days > self.site.max_nights:
            return "departure", _("For more than %(count)s nights, please ask us for an offer.") % {
                "count": self.site.max_nights
            }
        return None


class SearchForm(DatesForm):
    code = LineField(label=gettext_lazy("Promotion code"), max_length=30, required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["rooms"] = _number(_("Rooms"), range(1, self.site.max_rooms + 1), initial=1)
        for room in range(1, self.site.max_rooms + 1):
            self.fields[f"adults{room}"] = _number(_("Adults"), range(1, MAX_ADULTS + 1), initial=2)
            self.fields[f"children{room}"] = _number(_("Children"), range(MAX_CHILDREN + 1), initial=0)
            for child in range(1, MAX_CHILDREN + 1):
                self.fields[f"age{room}_{child}"] = _number(
                    _("Age of child %(number)s") % {"number": child}, range(ADULT_AGE)
                )

    def rooms_shown(self) -> Iterator[tuple[Any, Any, list[Any]]]:
        for room in range(1, self.site.max_rooms + 1):
            yield (
                self[f"adults{room}"],
                self[f"children{room}"],
                [self[f"age{room}_{n}"] for n in range(1, MAX_CHILDREN + 1)],
            )

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        self.parties = []
        for room in range(1, data.get("rooms", 1) + 1):
            names = [f"age{room}_{child}" for child in range(1, data.get(f"children{room}", 0) + 1)]
            for name in (name for name in names if name in data and data[name] is None):
                self.add_error(name, _("The price depends on the age on arrival."))
            self.parties.append(
                Party(data.get(f"adults{room}", 2), tuple(data[name] for name in names if name in data))
            )

    def search(self) -> Search:
        data = self.cleaned_data
        return Search(data["arrival"], data["departure"], tuple(self.parties), data["code"])


def query_of(search: Search) -> dict[str, Any]:
    query: dict[str, Any] = {
        "arrival": search.arrival,
        "departure": search.departure,
        "rooms": len(search.parties),
    }
    for room, (adults, ages) in enumerate(search.parties, start=1):
        query |= {f"adults{room}": adults, f"children{room}": len(ages)}
        query |= {f"age{room}_{child}": age for child, age in enumerate(ages, start=1)}
    return query | ({"code": search.code} if search.code else {})


def pick_text(pick: Pick) -> str:
    return "-".join(map(str, pick))


def picks_in(texts: list[str]) -> list[Pick]:
    """Whatever is not understood is left out, to be chosen again."""
    parts = (text.split("-", 2) for text in texts)
    return [
        Pick(int(part[0]), int(part[1]), part[2])
        for part in parts
        if len(part) == 3 and all(number.isdecimal() and len(number) < 19 for number in part[:2])
    ]
