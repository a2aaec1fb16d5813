"""Which recommendations an action is about, and what it did with each."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from forecasting.models import Decision, Recommendation, RecommendationRun
from resort_core.bulk_writes import IDS_AT_ONCE, batches
from resort_core.dates import Span
from resort_core.refusals import Refusal, Stale


class Obstacle(StrEnum):
    """Why a recommendation was left as it is."""

    REPLACED = "replaced"
    DECIDED = "decided"
    OVER = "over"
    LOCKED = "locked"
    CLOSED = "closed"
    CHANGED = "changed"
    FLOOR = "floor"
    CEILING = "ceiling"
    STEP = "step"
    ORDER = "order"
    TOO_LONG = "too_long"


@dataclass(frozen=True)
class Selection:
    """Those with these ids. Without ids, the open ones of a run, from `first` to `last` where given."""

    ids: Collection[int] | None = None
    # The list that the user saw. None is whichever is the latest.
    run_id: int | None = None
    first: date | None = None
    last: date | None = None


@dataclass
class Outcome:
    done: list[Recommendation] = field(default_factory=list)
    # By the recommendation's id.
    left: dict[int, Obstacle] = field(default_factory=dict)
    decision: Decision | None = None
    # Of those that were undone, the other plans' cells that somebody has changed since.
    cells_kept: int = 0

    @property
    def nights(self) -> Span:
        return span_of(self.done)


def span_of(recommendations: Collection[Recommendation]) -> Span:
    nights = [each.night for each in recommendations]
    return Span(min(nights), max(nights))


def latest_run() -> RecommendationRun | None:
    return RecommendationRun.objects.order_by("id").last()


def with_ids(ids: Collection[int]) -> list[Recommendation]:
    rows = Recommendation.objects.select_related("run").order_by("id")
    return [each for some in batches(sorted(set(ids)), IDS_AT_ONCE) for each in rows.filter(pk__in=some)]


def open_ones(chosen: Selection) -> tuple[list[Recommendation], dict[int, Obstacle]]:
    """And why each other id that was chosen is not open."""
    if chosen.ids is None:
        return _open_in_run(chosen), {}
    found = with_ids(chosen.ids)
    left = dict.fromkeys(chosen.ids, Obstacle.REPLACED)
    for each in found:
        if each.state == each.State.OPEN:
            del left[each.pk]
        elif each.state != each.State.LAPSED:
            left[each.pk] = Obstacle.DECIDED
    return [each for each in found if each.pk not in left], left


def _open_in_run(chosen: Selection) -> list[Recommendation]:
    run = latest_run()
    if run and chosen.run_id not in (None, run.pk):
        raise Stale("list_replaced", "Nothing was changed, because a newer list has replaced that one.")
    if chosen.first and chosen.last and chosen.last < chosen.first:
        raise Refusal("last_night_before_first", "The last night is before the first.", field="last")
    if run is None:
        return []
    nights = (chosen.first or date.min, chosen.last or date.max)
    return list(
        run.recommendations.filter(state=Recommendation.State.OPEN, night__range=nights).order_by("id")
    )
