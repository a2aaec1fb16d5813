"""How each channel stands, for its page, the dashboard and the health check."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Min, Q, QuerySet
from django.utils import timezone

from resort_channels.models import Channel, TopicState
from resort_core.phrases import Phrase

MAY_BE_BEHIND_FOR = timedelta(minutes=10)


class Trouble(NamedTuple):
    channel: Channel
    words: Phrase
    # It has lasted so long that the health check fails.
    is_overdue: bool


def troubles() -> list[Trouble]:
    """The worst of each channel that has any, in one query."""
    channels = Channel.objects.defer("agreed").order_by("name")
    counted = channels.annotate(
        behind_since=Min("topics__behind_since"),
        rejected=Count("topics", filter=Q(topics__has_rejections=True)),
        refused=Count("topics", filter=Q(topics__refusals__isnull=False)),
    )
    found = [_trouble(each, each.behind_since, each.rejected, each.refused) for each in counted]
    return [trouble for trouble in found if trouble]


def topic_states(channel: Channel) -> QuerySet[TopicState]:
    """Those that the portal takes, or about which there is something to say, without their grids."""
    taken = channel.topics.exclude(compare_at=None, failure__isnull=True, refusals__isnull=True)
    return taken.defer("confirmed").prefetch_related("rejections").order_by("id")


def _trouble(channel: Channel, behind_since: datetime | None, rejected: int, refused: int) -> Trouble | None:
    overdue = timezone.now() - MAY_BE_BEHIND_FOR
    if behind_since and behind_since <= overdue:
        since = timezone.localtime(behind_since)
        if channel.state == Channel.State.PAUSED:
            words = Phrase(
                "{channel} is paused, and has missed changes since {since:%-d %b, %H:%M}.",
                channel=channel,
                since=since,
            )
        else:
            words = Phrase(
                "{channel} has been behind since {since:%-d %b, %H:%M}. It may sell what you do not have.",
                channel=channel,
                since=since,
            )
        return Trouble(channel, words, is_overdue=True)
    is_selling = channel.state != Channel.State.NOT_LIVE
    if is_selling and channel.failing_since and channel.failing_since <= overdue:
        words = Phrase(
            "No bookings could be fetched from {channel} since {since:%-d %b, %H:%M}.",
            channel=channel,
            since=timezone.localtime(channel.failing_since),
        )
        return Trouble(channel, words, is_overdue=True)
    if rejected:
        words = Phrase("{channel} has rejected some of what it was sent.", channel=channel)
        return Trouble(channel, words, is_overdue=False)
    if refused:
        words = Phrase("Some of what you offer cannot be sold on {channel}.", channel=channel)
        return Trouble(channel, words, is_overdue=False)
    return None
