"""How many of the rooms that blocks hold will be picked up."""

import numpy as np

from forecasting.methods.booking_history import HORIZON, Floats, History, curves_of
from forecasting.methods.hotel_facts import HeldRoom

# Until the hotel has seen this many held room nights, the rule of thumb counts for more than they do.
_RULE_OF_THUMB = 0.6
_DOUBT = 100


def expected_from_blocks(history: History) -> Floats:
    """Curves of the rooms still held, each weighted by its chance of being picked up."""
    held, share = held_and_share(history)
    return held * share


def _shortest_lead(room: HeldRoom) -> int:
    """At which it was still held."""
    return max((room.night - room.until).days + 1, 1) if room.until else 0


def held_and_share(history: History) -> tuple[Floats, Floats]:
    """Curves of the rooms still held, and for each lead the share picked up among past ones."""
    held = history.facts.held
    if not held:
        return np.zeros_like(history.books), np.full(HORIZON + 1, _RULE_OF_THUMB)
    night = np.array([history.index_of(room.night) for room in held])
    longest = np.array([(room.night - room.since).days for room in held])
    shortest = np.array([_shortest_lead(room) for room in held])
    is_picked_up = np.array([room.is_picked_up for room in held])
    all_held = curves_of(night, shortest, longest, None, history.length)
    picked_up = curves_of(night, shortest, longest, is_picked_up, history.length)
    past = slice(history.today + 1)
    share = (picked_up[past].sum(axis=0) + _DOUBT * _RULE_OF_THUMB) / (all_held[past].sum(axis=0) + _DOUBT)
    return all_held, share
