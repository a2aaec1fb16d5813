"""One run for one topic of one channel: work out the difference, send it, and note what came of it.

A cell is stored as unknown before it is sent. So if an answer is lost or the worker dies, it is sent
again, even when the hotel has meanwhile gone back to the value that was last confirmed.
"""

import logging
from collections.abc import Sequence
from datetime import datetime

from django.db import DatabaseError
from django.db.models import F
from django.utils import timezone

from resort_channels.adapters import adapter_for, shake_hands
from resort_channels.models import Channel, TopicState
from resort_channels.sending import comparison, exchange_log, pacing, run_record
from resort_channels.sending.adapter import Adapter, Answer, Difference, Limits, Wanted
from resort_channels.sending.doubts import doubted_cells
from resort_channels.sending.grid import Grid, Topic
from resort_channels.sending.hotel_to_portal import first_night, on_sale, topics_sent
from resort_channels.sending.portal_copy import PortalCopy
from resort_channels.sending.stamps import Stamps, next_expiry
from resort_core.models import Property
from resort_core.phrases import Lines, Phrase
from resort_core.refusals import Refusal
from resort_core.stored_phrases import stored_phrase

logger = logging.getLogger(__name__)

_REFUSALS_KEPT = 20


class TopicRun:
    """For the holder of the topic's lock."""

    def __init__(self, hotel: Property, state: TopicState, stamps: Stamps) -> None:
        self._hotel = hotel
        self._state = state
        self._stamp = stamps.of(state)
        self._channel = state.channel
        self._topic = Topic(state.topic)
        self._copy = PortalCopy(state, first_night(hotel))
        self._limits = Limits(calls_a_minute=1000)
        self._wanted: Grid | None = None
        self._has_ended = self._channel.state == Channel.State.CLOSED
        # The run then only counts the backlog. The stamp moves when that is over.
        self._is_held = self._channel.state == Channel.State.PAUSED or stamps.waits_for_rooms(state)
        self._is_cut_short = False
        is_availability = self._topic == Topic.AVAILABILITY
        self._doubts = list(self._channel.doubts.all()) if is_availability else []
        self._copy.doubt(doubted_cells(self._copy.confirmed, self._doubts))
        self._expiry = next_expiry() if is_availability else None

    def run(self) -> None:
        state = self._state
        was_waiting = state.retry_at is not None and state.retry_at > timezone.now()
        if cause := self._attempt():
            run_record.note_failure(state, cause, self._limits, was_waiting=was_waiting)
            self._is_cut_short = True
        state.stamp = self._stamp
        self._save(look_again_at=self._next_look())

    def _attempt(self) -> Refusal | None:
        try:
            self._bring_up_to_date()
        except Refusal as cause:
            return cause
        except DatabaseError:
            raise
        except Exception:
            logger.exception("Sending %s to channel %s failed.", self._topic, self._channel.pk)
            return Refusal(
                "channel_sending_broke", "Sending failed inside Resort. The server's log says why."
            )
        return None

    def _bring_up_to_date(self) -> None:
        state = self._state
        adapter = adapter_for(self._channel)
        self._limits = adapter.limits
        # A portal that keeps failing may have dropped the version that was agreed. Only every other try
        # asks, so that a handshake that fails for a cause of its own does not stop the sending.
        may_have_moved = state.failures > 0 and state.failures % 2 == 0
        if (not self._channel.agreed or may_have_moved) and self._may_call():
            adapter = shake_hands(self._channel)
        if not self._channel.agreed:
            return
        is_resend = state.resends_asked > state.resends_done
        if self._topic in topics_sent(self._channel, adapter):
            if is_resend:
                comparison.begin_resend(state, self._copy, self._limits)
            if self._is_comparison_due():
                adapter = comparison.shake_hands_again(state, adapter)
        if self._topic in topics_sent(self._channel, adapter):
            self._send_difference(adapter)
        else:
            self._leave_out(is_resend=is_resend)
        if not self._is_cut_short:
            run_record.note_success(state)

    def _leave_out(self, *, is_resend: bool) -> None:
        """If the portal took the topic before, staff are told until they resend or end selling."""
        state = self._state
        if self._copy.confirmed and not self._has_ended:
            self._note_refusals([_no_longer_taken(self._topic)])
        elif state.compare_at or is_resend or self._has_ended:
            state.refusals = None
        self._copy = PortalCopy(None, first_night(self._hotel))
        self._wanted = {}
        state.resends_done = state.resends_asked
        state.compare_at = None

    def _note_refusals(self, refusals: Sequence[Refusal]) -> None:
        reasons = Lines(refusals[:_REFUSALS_KEPT])
        self._state.refusals = stored_phrase(Phrase("{reasons}", reasons=reasons)) if reasons else None

    def _send_difference(self, adapter: Adapter) -> None:
        state = self._state
        for_sale = on_sale(self._hotel, self._channel, self._topic, held_through=self._copy.last_night)
        wanted = Wanted({}) if self._has_ended else adapter.wanted(self._topic, for_sale)
        self._wanted = wanted.grid
        self._note_refusals(wanted.refusals)
        state.compare_at = state.compare_at or comparison.next_comparison(self._hotel)
        if self._is_comparison_due():
            comparison.compare(self._hotel, state, self._copy, adapter, for_sale, wanted.grid)
        if state.retry_rejected_at and state.retry_rejected_at <= timezone.now() and self._may_call():
            self._copy.try_rejected_again()
        difference = self._copy.difference(for_sale, wanted.grid)
        if (difference.changed or difference.dropped) and self._may_call():
            self._send(adapter, difference)

    def _is_comparison_due(self) -> bool:
        due_at = self._state.compare_at
        return due_at is not None and due_at <= timezone.now() and self._may_call()

    def _send(self, adapter: Adapter, difference: Difference) -> None:
        messages = adapter.messages(self._topic, difference)
        self._copy.doubt(difference.changed | difference.dropped)
        if difference.is_full:
            self._state.sent_in_full_at = timezone.now()
        # This ticks off the resend or the doubts that the run is for, so a worker that dies must come back.
        self._save(look_again_at=timezone.now())
        for message in messages:
            if not self._may_call():
                return
            pacing.note_call(self._state)
            answer = adapter.send(message)
            run_record.note_success(self._state)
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
            asked = topics.exclude(sent_in_full_at__gt=now - run_record.REJECTED_WAIT) if was_full else topics
            asked.filter(topic__in=answer.asks_for).update(resends_asked=F("resends_asked") + 1)
        if self._topic == Topic.ROOMS and not answer.rejections:
            # They may have been rejected for a room type that the portal did not know.
            topics.filter(has_rejections=True).update(retry_rejected_at=now, look_again_at=now)
        if answer.asks_for_handshake:
            shake_hands(self._channel)

    def _may_call(self) -> bool:
        """Asked only when there is a call to make."""
        if self._is_held or pacing.next_call_at(self._state, self._limits) > timezone.now():
            self._is_cut_short = True
        return not self._is_cut_short

    def _next_look(self) -> datetime | None:
        state = self._state
        if self._is_held:
            return self._expiry
        if self._is_cut_short:
            return pacing.next_call_at(state, self._limits)
        run_record.time_rejections(state, self._copy)
        return min(filter(None, [self._expiry, state.compare_at, state.retry_rejected_at]), default=None)

    def _save(self, *, look_again_at: datetime | None) -> None:
        self._state.look_again_at = look_again_at
        run_record.save(self._state, self._copy, self._wanted, self._doubts)


def _no_longer_taken(topic: Topic) -> Refusal:
    return Refusal(
        "channel_topic_no_longer_taken",
        "The portal has stopped taking {topic} from Resort, and may sell by what it last heard. "
        "Ask it why, or correct them there by hand. Resend clears this note.",
        topic=topic.label.lower(),
    )
