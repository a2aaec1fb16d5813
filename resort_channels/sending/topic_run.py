"""One run for one topic of one channel: work out the difference, send it, and note what came of it.

A cell is stored as unknown before it is sent. So if an answer is lost or the worker dies, it is sent
again, even when the hotel has meanwhile gone back to the value that was last confirmed.
"""

import logging
from datetime import datetime, timedelta

from django.db import DatabaseError, transaction
from django.db.models import F
from django.utils import timezone

from resort_channels.adapters import adapter_for, shake_hands
from resort_channels.models import Channel, DoubtedNights, RejectedCells, TopicState
from resort_channels.sending import exchange_log, pacing
from resort_channels.sending.adapter import Adapter, Answer, Difference, Limits, Wanted
from resort_channels.sending.doubts import doubted_cells
from resort_channels.sending.grid import Grid, Topic, packed
from resort_channels.sending.hotel_to_portal import first_night, on_sale, topics_sent
from resort_channels.sending.on_sale import OnSale
from resort_channels.sending.portal_copy import PortalCopy
from resort_channels.sending.stamps import next_expiry
from resort_core.business_date import next_cut_off
from resort_core.models import Property
from resort_core.phrases import Lines, Phrase
from resort_core.refusals import Refusal
from resort_core.stored_phrases import stored_phrase

logger = logging.getLogger(__name__)

_REJECTED_WAIT = timedelta(minutes=5)
_FAILED_COMPARISON_WAITS = timedelta(hours=1)
_REFUSALS_KEPT = 20
# Staff and the other topics write the rest.
_OWN_COLUMNS = (
    *("confirmed", "has_rejections", "retry_rejected_at", "refusals", "stamp", "look_again_at"),
    *("backlog", "behind_since", "failures", "failure", "resends_done", "sent_in_full_at", "compare_at"),
)


class TopicRun:
    """For the holder of the topic's lock."""

    def __init__(self, hotel: Property, state: TopicState, stamp: str) -> None:
        self._hotel = hotel
        self._state = state
        self._stamp = stamp
        self._channel = state.channel
        self._topic = Topic(state.topic)
        self._copy = PortalCopy(state, first_night(hotel))
        self._limits = Limits(calls_a_minute=1000)
        self._wanted: Grid | None = None
        self._is_cut_short = False
        self._began_waiting = state.retry_at is not None and state.retry_at > timezone.now()
        is_availability = self._topic == Topic.AVAILABILITY
        self._doubts = list(self._channel.doubts.all()) if is_availability else []
        self._copy.doubt(doubted_cells(self._copy.confirmed, self._doubts))
        self._expiry = next_expiry() if is_availability else None

    def run(self) -> None:
        try:
            self._bring_up_to_date()
        except Refusal as cause:
            self._note_failure(cause)
        except DatabaseError:
            raise
        except Exception:
            logger.exception("Sending %s to channel %s failed.", self._topic, self._channel.pk)
            self._note_failure(
                Refusal("channel_sending_broke", "Sending failed inside Resort. The server's log says why.")
            )
        self._state.stamp = self._stamp
        self._state.look_again_at = self._next_look()
        self._save()

    def _bring_up_to_date(self) -> None:
        state = self._state
        adapter = adapter_for(self._channel)
        self._limits = adapter.limits
        # A portal that keeps failing may have dropped the version that was agreed.
        if (not self._channel.agreed or state.failures >= 2) and self._may_call():
            adapter = shake_hands(self._channel)
        if not self._channel.agreed:
            return
        self._begin_resend()
        if self._is_comparison_due():
            adapter = self._shake_hands_again(adapter)
        if self._topic in topics_sent(self._channel, adapter):
            self._send_difference(adapter)
        else:
            self._copy = PortalCopy(None, first_night(self._hotel))
            self._wanted = {}
            state.refusals = None
            state.compare_at = None
        if not self._is_cut_short:
            self._note_success()

    def _send_difference(self, adapter: Adapter) -> None:
        state = self._state
        now = timezone.now()
        for_sale = on_sale(self._hotel, self._channel, self._topic, held_through=self._copy.last_night)
        has_ended = self._channel.state == Channel.State.CLOSED
        wanted = Wanted({}) if has_ended else adapter.wanted(self._topic, for_sale)
        self._wanted = wanted.grid
        reasons = Lines(wanted.refusals[:_REFUSALS_KEPT])
        state.refusals = stored_phrase(Phrase("{reasons}", reasons=reasons)) if reasons else None
        state.compare_at = state.compare_at or next_cut_off(self._hotel)
        if self._is_comparison_due():
            self._compare(adapter, for_sale, wanted.grid)
        if state.retry_rejected_at and state.retry_rejected_at <= now and self._may_call():
            self._copy.try_rejected_again()
        difference = self._copy.difference(for_sale, wanted.grid)
        if (difference.changed or difference.dropped) and self._may_call():
            self._send(adapter, difference)

    def _begin_resend(self) -> None:
        state = self._state
        if state.resends_asked == state.resends_done:
            return
        state.resends_done = state.resends_asked
        now = timezone.now()
        self._start_afresh()
        if state.sent_in_full_at and now < state.sent_in_full_at + self._limits.between_full_sendings:
            state.compare_at = now
        else:
            self._copy.doubt(self._copy.confirmed)

    def _start_afresh(self) -> None:
        self._copy.give_up_rejected_drops()
        self._copy.try_rejected_again()

    def _is_comparison_due(self) -> bool:
        due_at = self._state.compare_at
        return due_at is not None and due_at <= timezone.now() and self._may_call()

    def _shake_hands_again(self, adapter: Adapter) -> Adapter:
        """The portal's plans or abilities may have changed."""
        try:
            return shake_hands(self._channel)
        except Refusal as cause:
            self._put_off_comparison(cause)
            return adapter

    def _put_off_comparison(self, cause: Refusal) -> None:
        """One that keeps failing must not stop the sending."""
        now = timezone.now()
        self._state.compare_at = now + _FAILED_COMPARISON_WAITS
        self._channel.topics.filter(compare_at__lte=now).update(compare_at=self._state.compare_at)
        exchange_log.log_failure(self._state, cause)
        pacing.pause_after_error(self._state, self._limits)

    def _compare(self, adapter: Adapter, for_sale: OnSale, wanted: Grid) -> None:
        """A portal that cannot be asked is sent everything."""
        state = self._state
        try:
            held = adapter.read_back(self._topic, for_sale.first, for_sale.last)
        except Refusal as cause:
            self._put_off_comparison(cause)
            return
        state.compare_at = next_cut_off(self._hotel)
        self._start_afresh()
        if held is None:
            self._copy.doubt(self._copy.confirmed)
        else:
            exchange_log.log_comparison(state, self._copy.take_over(held, wanted))
        exchange_log.forget_old_exchanges(state)

    def _send(self, adapter: Adapter, difference: Difference) -> None:
        messages = adapter.messages(self._topic, difference)
        self._copy.doubt(difference.changed | difference.dropped)
        if difference.is_full:
            self._state.sent_in_full_at = timezone.now()
        self._save()
        for message in messages:
            if not self._may_call():
                return
            pacing.note_call(self._state)
            answer = adapter.send(message)
            self._note_success()
            self._copy.note_answer(message, answer.rejections)
            exchange_log.log_answer(self._state, message, answer)
            self._follow(answer, was_full=difference.is_full)

    def _follow(self, answer: Answer, *, was_full: bool) -> None:
        now = timezone.now()
        topics = self._channel.topics.all()
        if answer.is_error:
            pacing.pause_after_error(self._state, self._limits)
        if answer.asks_for:
            # A portal that answers everything with a wish for everything must not be obeyed without end.
            asked = topics.exclude(sent_in_full_at__gt=now - _REJECTED_WAIT) if was_full else topics
            asked.filter(topic__in=answer.asks_for).update(resends_asked=F("resends_asked") + 1)
        if self._topic == Topic.ROOMS and not answer.rejections:
            # They may have been rejected for a room type that the portal did not know.
            topics.filter(has_rejections=True).update(retry_rejected_at=now, look_again_at=now)
        if answer.asks_for_handshake:
            shake_hands(self._channel)

    def _may_call(self) -> bool:
        """Asked only when there is a call to make."""
        is_paused = self._channel.state == Channel.State.PAUSED
        if is_paused or pacing.next_call_at(self._state, self._limits) > timezone.now():
            self._is_cut_short = True
        return not self._is_cut_short

    def _note_success(self) -> None:
        self._state.failures = 0
        self._state.failure = None

    def _note_failure(self, cause: Refusal) -> None:
        state = self._state
        state.failure = stored_phrase(cause)
        if state.resends_asked > state.resends_done:
            state.resends_done = state.resends_asked
            state.compare_at = timezone.now()
        # A cause inside Resort comes up at every run, also while the portal is left alone.
        if not self._began_waiting:
            state.failures += 1
            exchange_log.log_failure(state, cause)
            pacing.back_off(state)
            pacing.pause_after_error(state, self._limits)
        self._is_cut_short = True

    def _next_look(self) -> datetime | None:
        state = self._state
        if self._channel.state == Channel.State.PAUSED:
            return self._expiry
        if self._is_cut_short:
            return pacing.next_call_at(state, self._limits)
        self._time_rejections()
        return min(filter(None, [self._expiry, state.compare_at, state.retry_rejected_at]), default=None)

    def _time_rejections(self) -> None:
        state = self._state
        now = timezone.now()
        if not self._copy.has_rejections:
            state.retry_rejected_at = None
        elif not state.retry_rejected_at or state.retry_rejected_at <= now:
            state.retry_rejected_at = now + _REJECTED_WAIT

    def _save(self) -> None:
        state = self._state
        if self._wanted is not None:
            state.backlog = self._copy.backlog(self._wanted)
        is_behind = state.backlog or self._wanted is None
        state.behind_since = (state.behind_since or timezone.now()) if is_behind else None
        state.confirmed = packed(self._copy.confirmed)
        had_rejections = state.has_rejections
        state.has_rejections = self._copy.has_rejections
        rejections = self._copy.rejection_rows(state)
        with transaction.atomic():
            state.save(update_fields=_OWN_COLUMNS)
            if had_rejections:
                state.rejections.all().delete()
            RejectedCells.objects.bulk_create(rejections)
            DoubtedNights.objects.filter(pk__in=[doubt.pk for doubt in self._doubts]).delete()
