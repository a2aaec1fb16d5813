"""The one place where a change is noticed.

Whatever touches rooms, reservations or the set-up moves a stamp in the property's row, and every change
of a price or restriction is on the record. So a sale does nothing for the channels, and none can forget to.
"""

from datetime import datetime
from functools import cached_property

from django.db.models import Max, Min
from django.utils import timezone

from reservations.models import RateChange, Stay
from resort_channels.models import DoubtedNights, TopicState
from resort_channels.sending.grid import Topic
from resort_channels.sending.hotel_to_portal import first_night
from resort_core.models import Property


class Stamps:
    """Ask before reading what is on sale, so that a change in between is noticed the next time."""

    def __init__(self, hotel: Property) -> None:
        self._hotel = hotel

    def of(self, state: TopicState) -> str:
        hotel = self._hotel
        parts: list[object] = [state.channel.setup_stamp, hotel.catalogue_stamp]
        if state.topic == Topic.AVAILABILITY:
            parts += [first_night(hotel), hotel.desk_stamp]
        elif state.topic == Topic.RATES:
            parts += [first_night(hotel), self._last_rate_change, self.waits_for_rooms(state)]
        return "/".join(map(str, parts))

    def is_due(self, state: TopicState) -> bool:
        return (
            state.stamp != self.of(state)
            or state.resends_asked > state.resends_done
            or (state.look_again_at is not None and state.look_again_at <= timezone.now())
            or (state.topic == Topic.AVAILABILITY and state.channel_id in self._doubted_channels)
        )

    def waits_for_rooms(self, state: TopicState) -> bool:
        """Prices are right only together with the room types' occupancies that they were worked out for."""
        return state.topic == Topic.RATES and state.channel_id in self._channels_behind_with_rooms

    @cached_property
    def _channels_behind_with_rooms(self) -> set[int]:
        behind = TopicState.objects.filter(topic=Topic.ROOMS, backlog__gt=0)
        return set(behind.values_list("channel", flat=True))

    @cached_property
    def _last_rate_change(self) -> int | None:
        last: int | None = RateChange.objects.aggregate(last=Max("id"))["last"]
        return last

    @cached_property
    def _doubted_channels(self) -> set[int]:
        return set(DoubtedNights.objects.values_list("channel", flat=True))


def next_expiry() -> datetime | None:
    """An option or a hold frees its room when its time is up, and moves no stamp by that."""
    options = Stay.objects.filter(status=Stay.Status.OPTION, option_until__gt=timezone.now())
    soonest: datetime | None = options.aggregate(soonest=Min("option_until"))["soonest"]
    return soonest
