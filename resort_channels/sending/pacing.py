"""When a portal may be called: within its limit for a minute, and ever more rarely while it fails."""

from datetime import UTC, datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from resort_channels.models import TopicState
from resort_channels.sending.adapter import Limits

# A little more than a minute, because the portal notes a call later than Resort does.
_WINDOW_SECONDS = 62
_FIRST_WAIT = timedelta(seconds=5)
_LONGEST_WAIT = timedelta(minutes=5)


def next_call_at(state: TopicState, limits: Limits) -> datetime:
    """Now, if nothing is in the way."""
    moments = [timezone.now(), state.retry_at]
    if len(state.calls) >= limits.calls_a_minute:
        oldest = state.calls[-limits.calls_a_minute]
        moments.append(datetime.fromtimestamp(oldest + _WINDOW_SECONDS, UTC))
    return max(filter(None, moments))


def note_call(state: TopicState) -> None:
    """Before the call, so that it counts even if the worker dies."""
    now = timezone.now().timestamp()
    state.calls = [*(moment for moment in state.calls if now - _WINDOW_SECONDS < moment <= now), now]
    state.save(update_fields=["calls"])


def back_off(state: TopicState) -> None:
    """Each failure in a row doubles the wait."""
    wait = min(_FIRST_WAIT * 2 ** min(state.failures - 1, 10), _LONGEST_WAIT)
    _keep_away(TopicState.objects.filter(pk=state.pk), state, wait)


def pause_after_error(state: TopicState, limits: Limits) -> None:
    if limits.pause_after_error:
        _keep_away(TopicState.objects.filter(channel=state.channel_id), state, limits.pause_after_error)


def cut_back_off_short(states: QuerySet[TopicState]) -> None:
    """For when staff ask. A minute is left, which is the pause that Channex wants after an error."""
    soon = timezone.now() + timedelta(minutes=1)
    states.filter(retry_at__gt=soon).update(retry_at=soon)


def _keep_away(states: QuerySet[TopicState], state: TopicState, wait: timedelta) -> None:
    until = timezone.now() + wait
    states.filter(Q(retry_at=None) | Q(retry_at__lt=until)).update(retry_at=until)
    state.retry_at = max(state.retry_at or until, until)
