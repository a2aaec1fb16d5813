from random import Random

from django.utils import timezone

from reservations.models import Stay
from resort.core.models import Property
from resort.desk.demo.lodging import give_rooms, numbered
from resort.desk.demo.rewind import inquiries_as_of, stays_as_of
from resort.desk.demo.scene import Scene
from resort.desk.demo.simulated_inquiries import simulate_inquiries
from resort.desk.demo.simulated_stays import TYPES, simulate_stays

_SEED = 1


def simulate(house: Property) -> Scene:
    today, now = house.business_date, timezone.now()
    house.name = "Larch Valley Resort"
    types = numbered([(code, kind.name, kind.rooms) for code, kind in TYPES.items()])
    stays = list(stays_as_of(simulate_stays(Random(_SEED), today), today))
    give_rooms(stays, types)
    # It is late morning: most who leave today have gone, and the first guests have come.
    for row in stays:
        if row.status == Stay.Status.IN_HOUSE and row.departure == today and row.number % 3:
            row.status = Stay.Status.STAYED
    occupied = {row.room for row in stays if row.status == Stay.Status.IN_HOUSE}
    for row in stays:
        is_due = row.status == Stay.Status.CONFIRMED and row.arrival == today
        if is_due and row.room not in occupied and row.number % 4 == 0:
            row.status = Stay.Status.IN_HOUSE
    inquiries = list(inquiries_as_of(simulate_inquiries(Random(_SEED), now, today), now))
    return Scene(
        house, "Demo. This resort, its guests and all its figures are simulated.", types, stays, inquiries
    )
