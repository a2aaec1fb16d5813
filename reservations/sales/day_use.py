"""Day use needs a room that nobody keeps through that day. It leaves the night on sale."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from django.db.models import F, Q
from django.db.models.functions import Coalesce

from reservations.inventory.availability import Availability
from reservations.models import RoomType, Stay
from reservations.pricing.stay_request import StayRequest
from resort_core.dates import short
from resort_core.models import Property


def days_needed(stay_request: StayRequest) -> list[date]:
    """The days on which the room is taken from morning to evening."""
    return [stay_request.arrival] if stay_request.is_day_use else stay_request.nights[1:]


class Daytime:
    def __init__(self, hotel: Property, first: date, last: date) -> None:
        self._hotel = hotel
        uses = Stay.objects.filter(
            arrival=F("departure"), arrival__range=(first, last), status__in=Stay.HOLDING
        )
        self._uses = Counter(uses.values_list(Coalesce("room_type_given", "room_type"), "arrival"))
        self._kept_through: Counter[tuple[int, date]] = Counter()

    def lack(
        self, kind: RoomType, stay_request: StayRequest, before: StayRequest | None, block_id: int | None
    ) -> Iterator[str]:
        if stay_request.is_day_use or self._uses:
            had = days_needed(before) if before and before.taken_type_id == kind.pk else []
            days = [
                d
                for d in days_needed(stay_request)
                if d not in had and (stay_request.is_day_use or self._uses[kind.pk, d])
            ]
            yield from self._first_lack(kind, days, block_id, needed=1)

    def overdrawn(self, kind: RoomType, days: Iterable[date]) -> Iterator[str]:
        """For a block that has been saved already."""
        return self._first_lack(kind, [day for day in days if self._uses[kind.pk, day]], None, needed=0)

    def _first_lack(
        self, kind: RoomType, days: list[date], block_id: int | None, needed: int
    ) -> Iterator[str]:
        of_type = Q(room_type_given=kind) | Q(room_type_given=None, room_type=kind)
        for day in days:
            around = Availability(self._hotel, day - timedelta(1), day + timedelta(1))
            through = Stay.objects.filter(of_type, Stay.kept_through(day), status__in=Stay.HOLDING)
            taken = through.count() + self._kept_through[kind.pk, day] + self._uses[kind.pk, day]
            if taken + around.held_through(kind.pk, day, block_id) + needed > around.supply.on(kind.pk, day):
                yield f"{kind} has no room free during {short(day)}, counting day use."
                return

    def take(self, stay_request: StayRequest) -> None:
        """Here only, so that the next room of one sale sees it."""
        counts = self._uses if stay_request.is_day_use else self._kept_through
        counts.update((stay_request.taken_type_id, day) for day in days_needed(stay_request))
