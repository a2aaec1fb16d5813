"""The member that corrects the others where a night is asked for more, or less, than usual."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import stats
from scipy.optimize import nnls

from forecasting.methods.booking_history import YEAR, Flags, Floats, History, Integers
from forecasting.methods.demand_surprises import Signal, signals
from forecasting.methods.lead_ranges import BANDS, Band
from forecasting.methods.past_forecasts import PastForecasts
from forecasting.methods.remarks import Remark

NAME = "requests and searches"

_NIGHTS_LEARNT_FROM = 2 * YEAR
_FEWEST_NIGHTS = 56
# What is learnt is drawn towards no effect, as by this many nights on which there was none.
_DOUBT = 28
# A surprise or an error counts up to this many times its usual size.
_LARGEST = 4
# With less than this share of the rooms free, interest has ever less room to turn into sales.
_NEARLY_FULL = 0.25
_REFIT_DAYS = 28
# Neighbouring nights share their guests, so only whole stretches of them count as separate evidence.
_STRETCH = 14
_FEWEST_STRETCHES = 6
_CONFIDENCE = 0.975
_LEAST_GAIN = 0.005
_RECENT_DAYS = 56
_WEIGHTS = np.linspace(0, 1, 5)
# The evidence is judged at half weight, since the weight that did best flatters itself.
_HALF = len(_WEIGHTS) // 2


class RequestsAndSearches:
    """Learns how surprises in requests and searches explain the errors of past forecasts.

    In each range of leads it has no weight until it has clearly helped on nights that it had not seen.
    """

    def __init__(self, history: History, past: PastForecasts) -> None:
        # For each range of leads in which it could be checked: its weight, and the errors in rooms.
        self.members: list[dict[str, Any]] = []
        self._earned: dict[Band, tuple[float, _Fit]] = {}
        if not (history.facts.requests or history.facts.searches) or not len(past.night):
            return
        rows = _Rows.of(history, past.night, past.lead)
        errors = past.sold - past.forecast
        is_usable = (
            rows.is_recorded & np.isfinite(errors) & (past.night > history.today - _NIGHTS_LEARNT_FROM)
        )
        for band in BANDS:
            chosen = np.flatnonzero(is_usable & (past.lead >= band.first) & (past.lead <= band.last))
            self._earn(band, rows.only(chosen), errors[chosen])

    def correction(self, history: History, nights: Integers, leads: Integers) -> Floats:
        """The rooms to add, with the weight applied."""
        rooms = np.zeros(len(nights))
        if self._earned:
            rows = _Rows.of(history, nights, leads)
            for band, (weight, fit) in self._earned.items():
                chosen = np.flatnonzero((leads >= band.first) & (leads <= band.last))
                rooms[chosen] = weight * fit.rooms(rows.only(chosen))
        return rooms

    @property
    def remark(self) -> Remark | None:
        counted = [member for member in self.members if member["weight"]]
        if not counted:
            return None
        with_it = sum(member["error"] for member in counted)
        without = sum(member["error_without"] for member in counted)
        return Remark(
            "requests_and_searches_count",
            "Open requests and searches on the site count for nights {leads} ahead, "
            "where they made past forecasts err {gain:.1%} less.",
            leads=", ".join(member["leads"] for member in counted),
            gain=1 - with_it / without,
        )

    def _earn(self, band: Band, rows: "_Rows", errors: Floats) -> None:
        corrections = _made_at_the_time(rows, errors)
        checked = np.isfinite(corrections)
        if not checked.any():
            return
        # A row for each weight.
        misses = np.abs(errors[checked] - _WEIGHTS[:, None] * corrections[checked])
        best = _earned_weight(misses, rows.night[checked], rows.lead[checked])
        weight = float(_WEIGHTS[best])
        mean_errors = misses.mean(axis=1).tolist()
        self.members.append(
            {
                "name": NAME,
                "leads": str(band),
                "weight": weight,
                "error": mean_errors[best],
                "error_without": mean_errors[0],
            }
        )
        if weight:
            self._earned[band] = weight, _Fit(rows, errors)


@dataclass(frozen=True)
class _Rows:
    night: Integers
    lead: Integers
    # From 0 for a night that is full or closed, to 1.
    room_to_sell: Floats
    signals: Sequence[Signal]

    @classmethod
    def of(cls, history: History, nights: Integers, leads: Integers) -> "_Rows":
        free = history.capacity[nights] - history.books[nights, leads]
        room_to_sell = (free / (_NEARLY_FULL * max(history.rooms, 1))).clip(0, 1)
        return cls(nights, leads, room_to_sell, list(signals(history, nights, leads)))

    @property
    def is_recorded(self) -> Flags:
        return np.asarray(np.any([signal.is_recorded for signal in self.signals], axis=0))

    def only(self, chosen: Integers) -> "_Rows":
        fewer = [
            Signal(each.seen[chosen], each.usual[chosen], each.is_recorded[chosen]) for each in self.signals
        ]
        return _Rows(self.night[chosen], self.lead[chosen], self.room_to_sell[chosen], fewer)


class _Fit:
    """What is usual for each signal, and the rooms that more than that brings. It never brings fewer."""

    def __init__(self, rows: _Rows, errors: Floats) -> None:
        # By the signal's place: the mix of guesses that comes nearest to it, and a surprise's usual size.
        self._usual: dict[int, tuple[Floats, float]] = {}
        for place, signal in enumerate(rows.signals):
            if len(np.unique(rows.night[signal.is_recorded])) >= _FEWEST_NIGHTS:
                mix = nnls(signal.usual, signal.seen)[0]
                if size := _size((signal.seen - signal.usual @ mix)[signal.is_recorded]):
                    self._usual[place] = mix, size
        self._effects = np.zeros(0)
        if self._usual:
            # Being too high or too low throughout is for the other members to put right.
            centred = errors - np.median(errors)
            limit = _LARGEST * np.abs(centred).mean()
            doubt = np.sqrt(_DOUBT * len(np.unique(rows.lead))) * np.eye(len(self._usual))
            targets = np.concatenate([centred.clip(-limit, limit), np.zeros(len(doubt))])
            self._effects = nnls(np.vstack([self._surprises(rows), doubt]), targets)[0]

    @property
    def has_learnt(self) -> bool:
        return bool(self._usual)

    def rooms(self, rows: _Rows) -> Floats:
        return np.asarray(self._surprises(rows) @ self._effects)

    def _surprises(self, rows: _Rows) -> Floats:
        surprises = [
            (rows.signals[place].seen - rows.signals[place].usual @ mix) / size
            for place, (mix, size) in self._usual.items()
        ]
        return np.asarray(np.column_stack(surprises).clip(-_LARGEST, _LARGEST) * rows.room_to_sell[:, None])


def _size(values: Floats) -> float:
    return float(np.sqrt(np.mean(values**2)))


def _made_at_the_time(rows: _Rows, errors: Floats) -> Floats:
    """Each row's correction, learnt from the nights that were over on its day. NaN while too few are."""
    corrections = np.full(len(errors), np.nan)
    fitted_on = (rows.night - rows.lead) // _REFIT_DAYS * _REFIT_DAYS
    for day in np.unique(fitted_on):
        over = np.flatnonzero(rows.night <= day)
        fit = _Fit(rows.only(over), errors[over])
        if fit.has_learnt:
            unseen = np.flatnonzero(fitted_on == day)
            corrections[unseen] = fit.rooms(rows.only(unseen))
    return corrections


def _earned_weight(misses: Floats, nights: Integers, leads: Integers) -> int:
    """Its place among the weights: the best for all forecasts or for the latest ones, whichever is less."""
    made_on = nights - leads
    is_recent = made_on > made_on.max() - _RECENT_DAYS
    best = min(misses.sum(axis=1).argmin(), misses[:, is_recent].sum(axis=1).argmin())
    stretch = np.unique((nights.max() - nights) // _STRETCH, return_inverse=True)[1]
    gains = np.bincount(stretch, misses[0] - misses[_HALF])
    if len(gains) < _FEWEST_STRETCHES or misses[best].sum() >= (1 - _LEAST_GAIN) * misses[0].sum():
        return 0
    could_be_luck = stats.t.ppf(_CONFIDENCE, len(gains) - 1) * stats.sem(gains)
    return int(best) if gains.mean() > could_be_luck else 0
