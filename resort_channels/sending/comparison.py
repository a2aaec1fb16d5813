"""Mending drift, each night and on a resend. It only marks cells, which the run then sends."""

from datetime import datetime, timedelta

from django.utils import timezone

from resort_channels.adapters import shake_hands
from resort_channels.models import TopicState
from resort_channels.sending import exchange_log, pacing
from resort_channels.sending.adapter import Adapter, Limits
from resort_channels.sending.grid import Grid, Topic
from resort_channels.sending.on_sale import OnSale
from resort_channels.sending.portal_copy import PortalCopy
from resort_core.business_date import next_cut_off
from resort_core.models import Property
from resort_core.refusals import Refusal

_SOONEST_AGAIN = timedelta(hours=1)


def next_comparison(hotel: Property) -> datetime:
    """In the hour that comes twice when summer time ends, the next cut-off can lie in the past."""
    return max(next_cut_off(hotel), timezone.now() + _SOONEST_AGAIN)


def begin_resend(state: TopicState, copy: PortalCopy, limits: Limits) -> None:
    """One that comes too soon after a full sending is a comparison."""
    now = timezone.now()
    state.resends_done = state.resends_asked
    copy.start_afresh()
    if state.sent_in_full_at and now < state.sent_in_full_at + limits.between_full_sendings:
        state.compare_at = now
    else:
        copy.doubt(copy.confirmed)


def shake_hands_again(state: TopicState, adapter: Adapter) -> Adapter:
    """The portal's plans or abilities may have changed."""
    try:
        return shake_hands(state.channel)
    except Refusal as cause:
        _put_off(state, adapter.limits, cause)
        return adapter


def compare(
    hotel: Property, state: TopicState, copy: PortalCopy, adapter: Adapter, for_sale: OnSale, wanted: Grid
) -> None:
    """A portal that cannot be asked is sent everything."""
    try:
        held = adapter.read_back(Topic(state.topic), for_sale.first, for_sale.last)
    except Refusal as cause:
        _put_off(state, adapter.limits, cause)
        return
    state.compare_at = next_comparison(hotel)
    copy.start_afresh()
    if held is None:
        copy.doubt(copy.confirmed)
    else:
        exchange_log.log_comparison(state, copy.take_over(held, wanted))
    exchange_log.forget_old_exchanges(state)


def _put_off(state: TopicState, limits: Limits, cause: Refusal) -> None:
    """A comparison that keeps failing must not stop the sending."""
    now = timezone.now()
    state.compare_at = now + _SOONEST_AGAIN
    state.channel.topics.filter(compare_at__lte=now).update(compare_at=state.compare_at)
    exchange_log.log_failure(state, cause)
    pacing.pause_after_error(state, limits)
