"""What a portal must hold, worked out without the channels' code, and how a stand-in differs from it."""

from collections import Counter
from datetime import timedelta

from django.utils import timezone

from reservations.models import BlockLine, Closure, Night, Outage, Reservation, Room, RoomType
from reservations.pricing.stay_request import StayRequest
from reservations.sales.proposal import Seller
from resort_core.dates import nights_between
from resort_core.models import Property
from resort_core.refusals import Refusal


def free_rooms(nights):
    """By room type's code and night."""
    today = Property.current().business_date
    types = {kind.pk: kind.code for kind in RoomType.objects.all()}
    rooms = list(Room.objects.filter(is_retired=False))
    live = Night.objects.filter(released_on=None).exclude(held_until__lte=timezone.now())
    sold = Counter(live.values_list("room_type", "date"))
    picked_up = Counter(live.values_list("block", "room_type", "date"))
    held = Counter()
    for line in BlockLine.objects.filter(block__release_on__gt=today):
        for night in nights_between(line.arrival, line.departure):
            held[line.room_type_id, night] += max(
                line.rooms - picked_up[line.block_id, line.room_type_id, night], 0
            )
    outages, closures = list(Outage.objects.all()), list(Closure.objects.all())
    free = {}
    for night in nights:
        broken = {outage.room_id for outage in outages if outage.covers(night)}
        for pk, code in types.items():
            usable = sum(room.room_type_id == pk and room.pk not in broken for room in rooms)
            is_closed = any(each.covers(night) and each.room_type_id in (None, pk) for each in closures)
            free[code, night] = 0 if is_closed else max(usable - sold[pk, night] - held[pk, night], 0)
    return free


def desk_prices(nights, plans, *, lengths=(1, 2, 3), adults=(1, 2)):
    """By room type's code, plan, arrival, length and adults. None if a restriction or no price forbids it."""
    hotel = Property.current()
    seller = Seller(hotel, Reservation(), nights[0], nights[-1] + timedelta(max(lengths)), None)
    # Whether there is a room is the other half of the comparison.
    seller.lack_of_rooms = lambda *_: ()
    prices = {}
    for kind in RoomType.objects.all():
        for key in ((p, n, length, a) for p in plans for n in nights for length in lengths for a in adults):
            plan, night, length, party = key
            dates = {"arrival": night, "departure": night + timedelta(length)}
            try:
                proposal = seller.propose(
                    StayRequest(room_type_id=kind.pk, plan_id=plan.pk, adults=party, **dates)
                )
                prices[kind.code, *key] = None if proposal.broken_rules else proposal.quote.total
            except Refusal:
                prices[kind.code, *key] = None
    return prices


def channex_price(channex, code, arrival, length, adults):
    """As a portal behind Channex would sell it."""
    held = [channex.held(code, arrival + timedelta(offset)) for offset in range(length + 1)]
    *slept, departure = held
    first = slept[0]
    is_forbidden = (
        first["closed_to_arrival"]
        or departure["closed_to_departure"]
        or length < first["min_stay_arrival"]
        or 0 < first["max_stay"] < length
        or any(night["stop_sell"] for night in slept)
    )
    return None if is_forbidden else sum(night["rates"][adults] for night in slept)
