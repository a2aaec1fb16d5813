"""The simulated resort as it stands late this morning."""

from datetime import date
from random import Random

from django.utils import timezone

from reservations.models import Stay
from resort.demo.rooms import give_rooms, numbered_rooms
from resort.demo.scene import Scene
from resort.demo.simulated_inquiries import simulate_inquiries
from resort.demo.simulated_stays import TYPES, demand, list_price, simulate_stays
from resort.demo.site_searches import simulate_past_searches
from resort.demo.time_shift import inquiries_as_of, stays_as_of
from resort_core.models import Property

_SEED = 1
# The most guests, the most adults, and the description.
_DETAILS = {
    "SGL": (1, 1, "18 m², facing the forest."),
    "DBL": (3, 2, "26 m² with a balcony. A cot or a child's bed fits."),
    "SUP": (3, 3, "32 m², facing south, with a sofa bed."),
    "FAM": (5, 3, "42 m² with a separate children's room."),
    "STE": (4, 4, "60 m² with a living room and a private sauna."),
}


def simulate(hotel: Property) -> Scene:
    today = hotel.business_date
    now = timezone.now()
    hotel.name = "Larch Valley Resort"
    types = numbered_rooms([(code, entry.name, entry.rooms) for code, entry in TYPES.items()])
    all_stays = simulate_stays(Random(_SEED), today)
    stays = list(stays_as_of(all_stays, today))
    give_rooms(stays, types, today)
    for row in stays:
        # Rooms are given about two weeks ahead, so some later stays have none yet.
        if (row.arrival - today).days > 10 and row.number % 15 == 0:
            row.room = ""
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
    searches = simulate_past_searches(Random(_SEED), all_stays, today)
    label = "Demo. This resort, its guests and all its figures are simulated."
    details = {
        code: dict(zip(("max_guests", "max_adults", "description"), entry, strict=True))
        for code, entry in _DETAILS.items()
    }

    def prices(code: str, night: date) -> int:
        return list_price(code, demand(night, today) + 0.1 * (night.weekday() in (4, 5)))

    return Scene(hotel, label, types, stays, inquiries, prices, details, searches, is_simulated=True)
