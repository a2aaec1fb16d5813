"""The rooms and beds that were on offer, night by night."""

from collections import Counter, defaultdict
from datetime import date, timedelta
from typing import NamedTuple

from billing.reports.occupancy_and_rates import open_rooms
from billing.reports.period_and_last_year import ReportQuery
from compliance.models.guest_statistics import StatisticsSettings
from reservations.catalogue import catalogue_of
from reservations.models import Outage
from resort_core.dates import nights_between
from resort_core.models import Property


class Capacity(NamedTuple):
    rooms: int = 0
    beds: int = 0


def capacity_by_night(hotel: Property, first: date, last: date) -> dict[date, Capacity]:
    """The occupancy report's rooms, less those that were out of order."""
    settings = StatisticsSettings.current()
    beds = {pk: settings.beds_in(kind) for pk, kind in catalogue_of(hotel).types.items()}
    out_of_order = _out_of_order(first, last)
    capacity: dict[date, Capacity] = defaultdict(Capacity)
    for (night, type_id), rooms in open_rooms(ReportQuery(hotel, first, last)).items():
        offered = max(rooms - out_of_order[night, type_id], 0)
        so_far = capacity[night]
        capacity[night] = Capacity(so_far.rooms + offered, so_far.beds + offered * beds.get(type_id, 0))
    return capacity


def _out_of_order(first: date, last: date) -> Counter[tuple[date, int]]:
    """By night and room type. A room counts once, however many outages it has."""
    outages = Outage.objects.filter(last_night__gte=first, first_night__lte=last)
    rooms = set()
    for start, end, room_id, type_id in outages.values_list(
        "first_night", "last_night", "room", "room__room_type"
    ):
        nights = nights_between(max(start, first), min(end, last) + timedelta(1))
        rooms |= {(night, type_id, room_id) for night in nights}
    return Counter((night, type_id) for night, type_id, _ in rooms)
