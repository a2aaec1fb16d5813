"""Which members count, and how much, at each range of leads."""

from collections.abc import Mapping

import numpy as np

from forecasting.methods.booking_history import Floats, Integers
from forecasting.methods.lead_ranges import BANDS, Band

# A member helps if the error is this much lower with it, in the older and in the newer half of the nights.
_GAIN = 0.05
_FEWEST_NIGHTS = 56
# The two learners err in different ways, so the one must be far better before the other is dropped.
_GAIN_ALONE = 0.15
_SHARES = np.linspace(0, 1, 11)


class Weights:
    """The first two members share the weight, unless one does clearly better alone. Each further one is
    let in if it lowers the error, with half the share that would have been best: the past flatters.
    """

    def __init__(
        self, guesses: Mapping[str, Floats], sold: Floats, nights: Integers, leads: Integers
    ) -> None:
        self.by_band: dict[Band, dict[str, float]] = {}
        for band in BANDS:
            rows = (leads >= band.first) & (leads <= band.last)
            members = {name: guess[rows] for name, guess in guesses.items()}
            self.by_band[band] = _earned_weights(members, sold[rows], nights[rows])

    def in_use(self) -> set[str]:
        return {name for weights in self.by_band.values() for name, weight in weights.items() if weight}

    def combine(self, guesses: Mapping[str, Floats], leads: Integers) -> Floats:
        """Weights pass smoothly from one range to the next. The others stand in for a member with a NaN."""
        middles = [np.sqrt(band.first * band.last) for band in BANDS]
        table = np.array(list(guesses.values()))
        weights = np.array(
            [np.interp(leads, middles, [each[name] for each in self.by_band.values()]) for name in guesses]
        )
        weights *= np.isfinite(table)
        return np.asarray((weights * np.nan_to_num(table)).sum(axis=0) / weights.sum(axis=0))


def _earned_weights(guesses: Mapping[str, Floats], sold: Floats, nights: Integers) -> dict[str, float]:
    first, second, *others = guesses
    errors = _errors_by_share(guesses[first], guesses[second], sold, nights)
    best = errors.sum(axis=1).argmin()
    errors_of_even_shares = errors[len(_SHARES) // 2]
    is_better_alone = _SHARES[best] in (0, 1) and all(
        errors[best] < (1 - _GAIN_ALONE) * errors_of_even_shares
    )
    share = float(_SHARES[best] if is_better_alone else 0.5 + (_SHARES[best] - 0.5) / 4)
    weights = {first: 1 - share, second: share} | dict.fromkeys(others, 0.0)
    so_far = weights[first] * guesses[first] + share * guesses[second]
    for name in others:
        known = np.isfinite(guesses[name])
        if len(np.unique(nights[known])) < _FEWEST_NIGHTS:
            continue
        errors = _errors_by_share(so_far[known], guesses[name][known], sold[known], nights[known])
        best = errors.sum(axis=1).argmin()
        if all(errors[best] < (1 - _GAIN) * errors[0]):
            share = float(_SHARES[best]) / 2
            weights = {other: weight * (1 - share) for other, weight in weights.items()} | {name: share}
            so_far = np.where(known, (1 - share) * so_far + share * guesses[name], so_far)
    return weights


def _errors_by_share(one: Floats, other: Floats, sold: Floats, nights: Integers) -> Floats:
    """A row for each share of the other; a column for each half of the nights."""
    errors = np.abs(one + _SHARES[:, None] * (other - one) - sold)
    is_older = nights <= np.median(nights)
    return np.column_stack([errors[:, half].sum(axis=1) for half in (is_older, ~is_older)])
