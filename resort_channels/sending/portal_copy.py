"""Resort's copy of what a portal holds of one topic, and of what it has rejected."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from resort_channels.models import RejectedCells, TopicState
from resort_channels.sending.adapter import Difference, Message, Rejection
from resort_channels.sending.grid import (
    Grid,
    count_cells,
    differing,
    known,
    merged,
    nights_in,
    overlaid,
    packed,
    unknown,
    unpacked,
    without,
)
from resort_channels.sending.on_sale import OnSale
from resort_core.stored_phrases import stored_phrase

_REASONS_KEPT = 20


class _Rejected(NamedTuple):
    # With the values that were sent. A row that was to be dropped has None.
    cells: Grid
    reason: dict[str, Any]


class PortalCopy:
    def __init__(self, state: TopicState | None, since: date) -> None:
        """Without a state, the portal holds nothing yet."""
        self.confirmed = unpacked(state.confirmed, since) if state else {}
        stored = state.rejections.all() if state and state.has_rejections else []
        self._rejected = [_Rejected(unpacked(each.cells, since), each.reason) for each in stored]

    @property
    def last_night(self) -> date | None:
        return max(nights_in(self.confirmed), default=None)

    @property
    def has_rejections(self) -> bool:
        return bool(self._rejected)

    def difference(self, on_sale: OnSale, wanted: Grid) -> Difference:
        """What was rejected is not sent again as it was."""
        dropped = self._dropped(wanted)
        self._keep_rejections_of(wanted | unknown(dropped))
        rejected = merged(each.cells for each in self._rejected)
        knows_any = any(set(values.values()) != {None} for values in self.confirmed.values())
        return Difference(
            on_sale,
            wanted,
            changed=without(differing(wanted, self.confirmed), rejected),
            dropped={row: values for row, values in dropped.items() if row not in rejected},
            is_full=not knows_any and not rejected,
        )

    def backlog(self, wanted: Grid) -> int:
        return count_cells(differing(wanted, self.confirmed)) + count_cells(self._dropped(wanted))

    def doubt(self, cells: Grid) -> None:
        self.confirmed = overlaid(self.confirmed, unknown(cells))

    def note_answer(self, message: Message, rejections: Iterable[Rejection]) -> None:
        self._keep(without(each.cells, message.sets) for each in self._rejected)
        self.confirmed = overlaid(without(self.confirmed, message.drops), message.sets)
        by_reason: dict[str, list[Rejection]] = {}
        for rejection in rejections:
            by_reason.setdefault(str(rejection.reason), []).append(rejection)
        for alike in by_reason.values():
            cells = merged(rejection.cells for rejection in alike)
            cells |= unknown({row: values for row, values in cells.items() if row in message.drops})
            self._rejected.append(_Rejected(cells, stored_phrase(alike[0].reason)))
        self.doubt(merged(each.cells for each in self._rejected))

    def take_over(self, held: Grid, wanted: Grid) -> int:
        """From what the portal says that it holds. Returns how many cells have drifted."""
        ours = {row: held[row] for row in held.keys() & (wanted.keys() | self.confirmed.keys())}
        reported = {row: values for row, values in self.confirmed.items() if row in ours}
        drifted = differing(known(ours), reported)
        self.doubt(reported)
        self.confirmed = overlaid(self.confirmed, ours)
        return count_cells(drifted) - count_cells(without(drifted, known(reported)))

    def try_rejected_again(self) -> None:
        self._rejected = []

    def start_afresh(self) -> None:
        """Rejected drops are given up: a portal that will not close something has most likely deleted it."""
        for each in self._rejected:
            drops = {row: values for row, values in each.cells.items() if set(values.values()) == {None}}
            self.confirmed = without(self.confirmed, drops)
        self.try_rejected_again()

    def rejection_rows(self, state: TopicState) -> list[RejectedCells]:
        """Beyond the reasons that are kept, all cells go under the last."""
        kept = self._rejected[: _REASONS_KEPT - 1]
        if rest := self._rejected[_REASONS_KEPT - 1 :]:
            kept.append(_Rejected(merged(each.cells for each in rest), rest[0].reason))
        return [RejectedCells(state=state, cells=packed(each.cells), reason=each.reason) for each in kept]

    def _dropped(self, wanted: Grid) -> Grid:
        return {row: values for row, values in self.confirmed.items() if row not in wanted}

    def _keep_rejections_of(self, to_send: Grid) -> None:
        """A rejection is over once something else is to be sent there."""
        still = []
        for each in self._rejected:
            same = {
                row: {night: value for night, value in values.items() if (night, value) in now.items()}
                for row, values in each.cells.items()
                if (now := to_send.get(row))
            }
            still.append({row: values for row, values in same.items() if values})
        self._keep(still)

    def _keep(self, cells_of_each: Iterable[Grid]) -> None:
        pairs = zip(cells_of_each, self._rejected, strict=True)
        self._rejected = [_Rejected(cells, each.reason) for cells, each in pairs if cells]
