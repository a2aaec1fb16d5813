"""The log of calls that a channel's page shows."""

from datetime import timedelta

from django.utils import timezone

from resort_channels.models import Exchange, TopicState
from resort_channels.sending.adapter import Answer, Message
from resort_channels.sending.grid import count_cells, nights_in
from resort_core.phrases import Phrase
from resort_core.refusals import Refusal
from resort_core.stored_phrases import Worded, stored_phrase

KEPT_FOR = timedelta(days=30)


def log_answer(state: TopicState, message: Message, answer: Answer) -> None:
    cells = message.sets | message.drops
    nights = nights_in(cells)
    advice = Phrase("The portal says: {advice}", advice=answer.advice) if answer.advice else None
    _log(
        state,
        Exchange.Outcome.REJECTED if answer.rejections else Exchange.Outcome.TAKEN,
        answer.rejections[0].reason if answer.rejections else advice,
        cells=count_cells(cells),
        first_night=min(nights, default=None),
        last_night=max(nights, default=None),
        receipt=answer.receipt[:100],
    )


def log_failure(state: TopicState, cause: Refusal) -> None:
    _log(state, Exchange.Outcome.FAILED, cause)


def log_comparison(state: TopicState, drifted: int) -> None:
    _log(state, Exchange.Outcome.COMPARED, None, cells=drifted)


def forget_old_exchanges(state: TopicState) -> None:
    Exchange.objects.filter(channel=state.channel_id, at__lt=timezone.now() - KEPT_FOR).delete()


def _log(state: TopicState, outcome: str, said: Worded | None, **columns: object) -> None:
    Exchange.objects.create(
        channel_id=state.channel_id,
        at=timezone.now(),
        topic=state.topic,
        outcome=outcome,
        said=stored_phrase(said) if said else None,
        **columns,
    )
