"""How much of the books will still be there on the night."""

from collections.abc import Iterator

import numpy as np

from forecasting.methods.history import Flags, Floats, History

# Days between booking and night. Those who book early cancel more, at any lead.
_EARLINESS = (14, 60, 150)
_MAX_SEGMENTS = 12
# A group's own rate counts for half once this many of its room nights have been seen.
_DOUBT = 200.0


class Survival:
    """The share kept, by segment, by how early it was booked, and by the days still to go."""

    def __init__(self, history: History) -> None:
        counts = history.nights.segment.astype(str).value_counts()
        self._segments = sorted(counts.index, key=lambda name: (-counts[name], name))[:_MAX_SEGMENTS]
        overall = self._share_kept(history, np.ones(len(history.nights), dtype=bool), prior=1.0)
        self._shares = [self._share_kept(history, group, prior=overall) for group in self._groups(history)]

    def firm_books(self, history: History) -> Floats:
        """The booking curves, with each room weighted by its chance of being kept."""
        firm = np.zeros_like(history.books)
        for group, share in zip(self._groups(history), self._shares, strict=True):
            if group.any():
                firm += history.curves(group) * share
        return firm

    def _groups(self, history: History) -> Iterator[Flags]:
        earliness = np.digitize(history.booked_ahead, _EARLINESS)
        segment = history.nights.segment
        members = [(segment == name).to_numpy() for name in self._segments]
        for member in (*members, ~segment.isin(self._segments).to_numpy()):
            for band in range(len(_EARLINESS) + 1):
                yield member & (earliness == band)

    @staticmethod
    def _share_kept(history: History, group: Flags, prior: Floats | float) -> Floats:
        booked = history.curves(group)[history.lessons].sum(axis=0)
        kept = history.curves(group & history.is_kept)[history.lessons].sum(axis=0)
        share: Floats = (kept + _DOUBT * prior) / (booked + _DOUBT)
        return share
