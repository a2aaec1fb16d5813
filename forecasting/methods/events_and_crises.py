"""Events and crises: which nights they touch, and what they did to past ones."""

import numpy as np

from forecasting.methods.booking_history import INCOMPLETE_DAYS, YEAR, Flags, Floats, History, Integers
from forecasting.methods.past_forecasts import PastForecasts

# An event that lasts longer is part of the season, which the learners are to know.
_LONGEST_EVENT = 21
_FEWEST_USUAL = 56
# From this lead on, the books show the season even in a first year.
_SEASON_SHOWS_FROM = 14
# An effect counts for half once this many of its nights have been seen.
_DOUBT = 1.0


def nights_by_name(history: History) -> dict[str, Flags]:
    touched: dict[str, Flags] = {}
    for name, first, last, _ in history.facts.events:
        flags = touched.setdefault(name, np.zeros(history.length, dtype=bool))
        start = max(history.index_of(first), 0)
        end = max(history.index_of(last) + 1, 0) if last else None
        flags[start:end] = True
    return touched


def unusual_nights(history: History) -> Flags:
    """Those that say nothing of an ordinary year."""
    events = history.facts.events
    short = {name for name, first, last, _ in events if last and (last - first).days < _LONGEST_EVENT}
    return _nights_of(history, short | _crises(history))


def crisis_nights(history: History) -> Flags:
    return _nights_of(history, _crises(history))


def _crises(history: History) -> set[str]:
    return {event.name for event in history.facts.events if event.is_crisis}


def _nights_of(history: History, names: set[str]) -> Flags:
    touched = [flags for name, flags in nights_by_name(history).items() if name in names]
    return np.asarray(np.any([np.zeros(history.length, dtype=bool), *touched], axis=0))


def usual_nights(history: History) -> Integers:
    """The nights to learn from. A hotel that has known little but a crisis has to go by that."""
    nights = history.training_nights
    usual: Integers = nights[~unusual_nights(history)[nights]]
    return usual if len(usual) >= _FEWEST_USUAL else nights


class Effects:
    """By name and lead: the share of the forecast that was lost, or of the rooms left over that was won."""

    def __init__(self, history: History, past: PastForecasts) -> None:
        self._effects = {}
        # An event is not to blame for a closed hotel, or for a season that the forecast had yet to meet.
        knew_the_season = (past.lead <= _SEASON_SHOWS_FROM) | (past.night >= YEAR + INCOMPLETE_DAYS)
        is_telling = knew_the_season & (past.sold > 0)
        for name, flags in nights_by_name(history).items():
            rows = flags[past.night] & (is_telling | (name in _crises(history)))
            if rows.any():
                leads, place, seen = np.unique(past.lead[rows], return_inverse=True, return_counts=True)
                ordinary = np.bincount(place, past.forecast[rows])
                more = np.bincount(place, past.sold[rows]) - ordinary
                left_over = np.bincount(place, history.capacity[past.night[rows]]) - ordinary
                at_stake = np.where(more > 0, left_over, ordinary)
                effect = np.clip(more / np.maximum(at_stake, 1e-6), -1, 1)
                self._effects[name] = leads, effect * seen / (seen + _DOUBT)

    def on(self, history: History, nights: Integers, leads: Integers, ordinary: Floats) -> Floats:
        """In rooms. `ordinary` may have several rows, such as the bounds of an interval."""
        result = ordinary
        for name, flags in nights_by_name(history).items():
            if name in self._effects:
                effect = np.interp(leads, *self._effects[name]) * flags[nights]
                result = result + effect * np.where(effect > 0, history.capacity[nights] - result, result)
        return result
