"""Nights, and dates as staff read them. `guest_formats` has them for guests."""

from datetime import date, timedelta

import msgspec

# Fifty-two weeks, so that last year's night falls on the same weekday.
YEAR = timedelta(days=364)


def nights_between(arrival: date, departure: date) -> list[date]:
    return [date.fromordinal(day) for day in range(arrival.toordinal(), departure.toordinal())]


def short(day: date) -> str:
    return f"{day:%a %-d %b %Y}"


def span(first: date, last: date) -> str:
    if first == last:
        return short(first)
    if first.year == last.year:
        return f"{first:%a %-d %b} to {short(last)}"
    return f"{short(first)} to {short(last)}"


class Span(msgspec.Struct, frozen=True):
    """Two dates in a refusal or an event, which are put into words later."""

    first: date
    last: date

    def __str__(self) -> str:
        return span(self.first, self.last)
