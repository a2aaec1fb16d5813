"""What a run leaves behind: the copy of the portal, its backlog, and why the last call failed."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from resort_channels.models import DoubtedNights, RejectedCells, TopicState
from resort_channels.sending import exchange_log, pacing
from resort_channels.sending.adapter import Limits
from resort_channels.sending.grid import Grid, packed
from resort_channels.sending.portal_copy import PortalCopy
from resort_core.refusals import Refusal
from resort_core.stored_phrases import stored_phrase

REJECTED_WAIT = timedelta(minutes=5)
# Staff and the other topics write the rest.
_OWN_COLUMNS = (
    *("confirmed", "has_rejections", "retry_rejected_at", "refusals", "stamp", "look_again_at"),
    *("backlog", "behind_since", "failures", "failure", "resends_done", "sent_in_full_at", "compare_at"),
)


def note_success(state: TopicState) -> None:
    state.failures = 0
    state.failure = None


def note_failure(state: TopicState, cause: Refusal, limits: Limits, *, was_waiting: bool) -> None:
    state.failure = stored_phrase(cause)
    if state.resends_asked > state.resends_done:
        state.resends_done = state.resends_asked
        state.compare_at = timezone.now()
    # A cause inside Resort comes up at every run, also while the portal is left alone.
    if not was_waiting:
        state.failures += 1
        exchange_log.log_failure(state, cause)
        pacing.back_off(state)
        pacing.pause_after_error(state, limits)


def time_rejections(state: TopicState, copy: PortalCopy) -> None:
    now = timezone.now()
    if not copy.has_rejections:
        state.retry_rejected_at = None
    elif not state.retry_rejected_at or state.retry_rejected_at <= now:
        state.retry_rejected_at = now + REJECTED_WAIT


def save(state: TopicState, copy: PortalCopy, wanted: Grid | None, doubts: Sequence[DoubtedNights]) -> None:
    """`wanted` is None if it could not be worked out. `doubts` are those that the copy has taken in."""
    if wanted is not None:
        state.backlog = copy.backlog(wanted)
    is_behind = state.backlog or wanted is None
    state.behind_since = (state.behind_since or timezone.now()) if is_behind else None
    state.confirmed = packed(copy.confirmed)
    had_rejections = state.has_rejections
    state.has_rejections = copy.has_rejections
    rejections = copy.rejection_rows(state)
    with transaction.atomic():
        state.save(update_fields=_OWN_COLUMNS)
        if had_rejections:
            state.rejections.all().delete()
        RejectedCells.objects.bulk_create(rejections)
        DoubtedNights.objects.filter(pk__in=[doubt.pk for doubt in doubts]).delete()
