"""A simulated channel manager that is live. Its lists are made from the hotel's own set-up."""

from decimal import Decimal

import msgspec

from reservations.catalogue import Catalogue, catalogue_of
from reservations.models import RoomType
from resort_channels.channex.property_setup import Occupancy, Plan, PropertySetup
from resort_channels.mapping.changes import save_mapping
from resort_channels.mapping.records import MappedRoom, Rate, Terms
from resort_channels.models import Channel
from resort_channels.sending.going_live import go_live
from resort_core.models import Property, User

_TERMS = Terms(markup=Decimal(8), days_ahead=365, rounds_each_guest=False)
# A type of at least that many rooms keeps two for the hotel's own guests.
_MANY_ROOMS = 20


def add_simulated_channel(user: User) -> Channel:
    """The worker sends it everything at its first tick."""
    hotel = Property.current()
    catalogue = catalogue_of(hotel)
    rooms = [_mapped(kind, catalogue) for kind in catalogue.sellable_types]
    channel = Channel.objects.create(
        name="Simulated channel manager",
        protocol=Channel.Protocol.SIMULATED,
        url="https://simulated.invalid/",
        hotel_code="simulated",
        agreed=msgspec.to_builtins(_set_up_there(hotel, rooms)),
    )
    save_mapping(channel=channel, rooms=rooms, terms=_TERMS, user=user)
    go_live(channel=channel, user=user)
    return channel


def _mapped(kind: RoomType, catalogue: Catalogue) -> MappedRoom:
    """Every plan, and the first with half board too."""
    plans = catalogue.public_plans
    rates = {f"{kind.code}-{plan.pk}": Rate(plan.pk) for plan in plans}
    rates[f"{kind.code}-HB"] = Rate(plans[0].pk, catalogue.boards["HB"].pk)
    held_back = 2 if catalogue.sizes[kind.pk] >= _MANY_ROOMS else 0
    return MappedRoom(kind.pk, kind.code, rates, held_back)


def _set_up_there(hotel: Property, rooms: list[MappedRoom]) -> PropertySetup:
    catalogue = catalogue_of(hotel)
    names = {}
    plans = {}
    for room in rooms:
        kind = catalogue.types[room.room_type_id]
        names[room.code] = kind.name
        occupancies = [Occupancy(adults, "") for adults in range(1, kind.max_adults + 1)]
        for code, rate in room.rates.items():
            plans[code] = Plan(
                name=rate.name(catalogue),
                room=room.code,
                currency=hotel.currency,
                per_person=True,
                is_manual=True,
                occupancies=occupancies,
            )
    return PropertySetup(name=hotel.name, currency=hotel.currency, rooms=names, plans=plans)
