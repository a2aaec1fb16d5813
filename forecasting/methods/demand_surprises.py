"""The open requests and the searches for each night, beside what would have been usual."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from forecasting.methods.booking_history import (
    HORIZON,
    Flags,
    Floats,
    History,
    Integers,
    curves_of,
    year_before,
)
from forecasting.methods.hotel_facts import OpenRequest, Searches

# Most requests that book do so within days, so new ones are counted apart.
_DAYS_NEW = 3
# Each counts the searches from one age in days up to another.
_SEARCH_AGES = ((0, 4), (4, 14), (14, 42))
# Asking for a whole season says nothing about any of its nights.
_MOST_NIGHTS = 28
_USUAL_WEEKS = 13
_FEWEST_WEEKS = 4
# A day with more than this many times the usual total, as from a crawler, is not believed.
_FLOOD = 2
_DAYS_OF_PACE = 28
_LEADS = np.arange(1, HORIZON + 1)


class Signal(NamedTuple):
    """One kind of interest, in shares of a usual day's total. It has a row for each night and lead."""

    seen: Floats
    # A column for each way to guess it without looking. Each shares out the day's own total.
    usual: Floats
    # Where it is not, the other two are zero: a day without a record is no day without demand.
    is_recorded: Flags


class _Spells(NamedTuple):
    """Stays, each with an amount that counts from one day until another, in the history's days."""

    arrival: Integers
    departure: Integers
    since: Integers
    until: Integers
    amount: Floats


def signals(history: History, nights: Integers, leads: Integers) -> Iterator[Signal]:
    """Each row reads only the day of its own forecast and earlier ones.

    It is measured against that day's total over all coming nights. So an advertisement or a mailbox
    that is down, which change the total, do not make every night look better or worse.
    """
    is_in_history = nights >= leads
    days, rows = np.unique((nights - leads).clip(0), return_inverse=True)
    coming = days[:, None] + _LEADS
    a_year_ago = year_before(coming, _LEADS)
    sold_last_year = np.where(a_year_ago >= 0, history.sold[a_year_ago.clip(0)], history.rooms / 2)
    earlier_books = history.books[coming, np.minimum(_LEADS + _DAYS_OF_PACE, HORIZON)]
    pace = (history.books[coming, _LEADS] - earlier_books).clip(0)
    for spells in (
        *_of_requests(history, history.facts.requests),
        *_of_searches(history, history.facts.searches),
    ):
        curves = _curves(history, spells)
        seen = curves[coming, _LEADS]
        total = seen.sum(axis=1)
        by_lead, weeks = _on_earlier_weekdays(curves, days)
        usual_total = np.maximum(by_lead.sum(axis=1), 1e-9) / np.maximum(weeks, 1)
        is_usual_day = (weeks >= _FEWEST_WEEKS) & (total > 0) & (total <= _FLOOD * usual_total)
        is_recorded = is_usual_day[rows] & is_in_history
        unit = is_recorded / usual_total[rows]
        guesses = (by_lead, by_lead * sold_last_year, pace)
        shares = np.column_stack([_shares(guess)[rows, leads - 1] for guess in guesses])
        usual = shares * (total[rows] * unit)[:, None]
        seen = seen[rows, leads - 1] * unit
        # Against the calendar alone, and against the pace of bookings too. Which of the two is news
        # depends on how much the other members have made of that pace.
        yield Signal(seen, usual[:, :-1], is_recorded)
        yield Signal(seen, usual, is_recorded)


def _on_earlier_weekdays(curves: Floats, days: Integers) -> tuple[Floats, Integers]:
    """For each day the sum by lead over the same weekdays before it, and how many of them have a record."""
    by_lead = np.zeros((len(days), HORIZON))
    weeks = np.zeros(len(days), dtype=np.int64)
    for week in range(1, _USUAL_WEEKS + 1):
        earlier = days[:, None] - 7 * week
        seen = curves[earlier.clip(0) + _LEADS, _LEADS] * (earlier >= 0)
        by_lead += seen
        weeks += seen.any(axis=1)
    return by_lead, weeks


def _shares(amounts: Floats) -> Floats:
    return np.asarray(amounts / np.maximum(amounts.sum(axis=1, keepdims=True), 1e-9))


def _of_requests(history: History, requests: Sequence[OpenRequest]) -> list[_Spells]:
    """New requests, older ones, and offers, each in rooms times their chance."""
    arrival = _days(history, (request.arrival for request in requests))
    departure = _days(history, (request.departure for request in requests))
    since = _days(history, (request.since for request in requests))
    until = _days(history, (request.until for request in requests))
    rooms = np.array([request.rooms * request.chance for request in requests], dtype=float)
    is_offer = np.array([request.is_offer for request in requests], dtype=bool)
    return [
        _Spells(arrival, departure, since, np.minimum(until, since + _DAYS_NEW), rooms * ~is_offer),
        _Spells(arrival, departure, since + _DAYS_NEW, until, rooms * ~is_offer),
        _Spells(arrival, departure, since, until, rooms * is_offer),
    ]


def _of_searches(history: History, searches: Sequence[Searches]) -> list[_Spells]:
    arrival = _days(history, (search.arrival for search in searches))
    departure = _days(history, (search.departure for search in searches))
    made_on = _days(history, (search.made_on for search in searches))
    times = np.array([search.times for search in searches], dtype=float)
    return [
        _Spells(arrival, departure, made_on + first, made_on + last, times) for first, last in _SEARCH_AGES
    ]


def _days(history: History, days: Iterable[date]) -> Integers:
    return np.fromiter(map(date.toordinal, days), np.int64) - history.start.toordinal()


def _curves(history: History, spells: _Spells) -> Floats:
    """Nights by leads. A stay that is not booked by its day of arrival will not be."""
    lengths = spells.departure - spells.arrival
    lengths = np.where((lengths > 0) & (lengths <= _MOST_NIGHTS) & (spells.amount > 0), lengths, 0)
    spell = np.repeat(np.arange(len(lengths)), lengths)
    into_stay = np.arange(len(spell)) - (lengths.cumsum() - lengths)[spell]
    night = spells.arrival[spell] + into_stay
    shortest = night - np.minimum(spells.until, spells.arrival)[spell] + 1
    curves = curves_of(night, shortest, night - spells.since[spell], spells.amount[spell], history.length)
    # Running sums leave crumbs, which would pass for a record.
    return curves.round(6)
