"""The stays that a page lists for a clerk to look at, each with what is the matter."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from reservations.models import Stay

MOST_LISTED = 200


class StayList(NamedTuple):
    rows: list[tuple[Stay, Sequence[object]]]
    total: int

    @property
    def not_listed(self) -> int:
        return self.total - len(self.rows)


def stay_list(remarks: Mapping[int, Sequence[object]]) -> StayList:
    """`remarks` go by the stay's id. The first of them are listed, by arrival."""
    stays = Stay.objects.filter(pk__in=list(remarks)[:MOST_LISTED]).order_by("arrival", "pk")
    stays = stays.select_related("guest", "reservation__guest").defer("terms", "conditions", "extras")
    return StayList([(stay, remarks[stay.pk]) for stay in stays], len(remarks))
