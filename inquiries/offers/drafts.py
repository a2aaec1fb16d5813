"""Up to three alternatives for a request, from what is free now."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from inquiries.models import Inquiry
from online.party_splits import in_free_rooms
from online.room_search import Party, Search, Shop, first_arrival, nearest_dates
from reservations.catalogue import catalogue_of
from reservations.child_ages import UNKNOWN_AGE, age_for_pricing
from reservations.models import RatePlan, RoomType
from reservations.pricing.stay_request import StayRequest
from reservations.sales.new_reservation import MAX_ROOMS
from reservations.sales.stay_checks import MAX_DAYS_AHEAD, MAX_NIGHTS
from resort_core.models import Property
from resort_core.refusals import Refusal
from resort_core.text import plural

MAX_OFFERS = 3


@dataclass(frozen=True)
class Alternative:
    """So many rooms of one type, over which the party is spread."""

    room_type_id: int
    plan_id: int
    board: str
    arrival: date
    departure: date
    rooms: int = 1
    discount: Decimal = Decimal(0)
    nightly_price: Decimal | None = None
    is_held: bool = False

    def stay_requests(self, inquiry: Inquiry) -> list[StayRequest]:
        if self.rooms > (inquiry.adults or 0):
            raise Refusal("Each room needs an adult.", field="rooms")
        shared = {name: value for name, value in vars(self).items() if name not in ("rooms", "is_held")}
        return [StayRequest(**shared, **party._asdict()) for party in spread(inquiry, self.rooms)]


def spread(inquiry: Inquiry, rooms: int) -> tuple[Party, ...]:
    """Evenly. The rooms with fewer adults take children first."""
    adults = inquiry.adults or 0
    ages = sorted(inquiry.children_ages)
    odd = adults % rooms
    return tuple(
        Party(adults // rooms + (room < odd), tuple(ages[(room - odd) % rooms :: rooms]))
        for room in range(rooms)
    )


def fewest_rooms(inquiry: Inquiry, kind: RoomType) -> int | None:
    adults = inquiry.adults or 0
    rooms = max(-(-adults // kind.max_adults), -(-(adults + len(inquiry.children_ages)) // kind.max_guests))
    return rooms if 0 < rooms <= min(adults, MAX_ROOMS) else None


def require_details(inquiry: Inquiry, hotel: Property) -> tuple[date, date]:
    if not (inquiry.arrival and inquiry.departure and inquiry.departure > inquiry.arrival):
        raise Refusal(
            "An offer needs an arrival, and a departure after it.",
            field="departure" if inquiry.arrival else "arrival",
        )
    if not 0 <= (inquiry.arrival - first_arrival(hotel)).days <= MAX_DAYS_AHEAD:
        raise Refusal("An offer is for an arrival from today, within three years.", field="arrival")
    if (inquiry.departure - inquiry.arrival).days > MAX_NIGHTS:
        raise Refusal(f"A stay has at most {MAX_NIGHTS} nights.", field="departure")
    if not inquiry.adults:
        raise Refusal("An offer needs the number of adults.", field="adults")
    return inquiry.arrival, inquiry.departure


def unknown_ages(inquiry: Inquiry) -> str:
    """What to tell whoever makes an offer without knowing each child's age. Empty if all are known."""
    count = inquiry.children_ages.count(UNKNOWN_AGE)
    if not count:
        return ""
    children = plural(count, "child whose age is not known is", "children whose ages are not known are")
    return f"{children} priced as {age_for_pricing(UNKNOWN_AGE)} years old."


def draft(inquiry: Inquiry, hotel: Property) -> list[Alternative]:
    """The cheapest room that fits, the same with more board, and a better room. Nearby dates fill gaps."""
    arrival, departure = require_details(inquiry, hotel)
    catalogue = catalogue_of(hotel)
    plans = [plan for plan in catalogue.plans.values() if plan.is_active and not plan.company_id]
    # The plan that was set up first is taken to be the usual one. One that is hidden online is a last resort.
    plans.sort(key=lambda plan: not plan.is_online)
    by_type = _for_dates(inquiry, hotel, plans, arrival, departure)
    chosen = [boards[0] for boards in by_type[:1]] + [
        boards[1] for boards in by_type[:1] if len(boards) > 1 and not inquiry.board
    ]
    chosen += [boards[0] for boards in by_type[1:]] + [other for boards in by_type for other in boards[1:]]
    chosen = list(dict.fromkeys(chosen))[:MAX_OFFERS]
    sizes = sorted({rooms for kind in catalogue.sellable_types if (rooms := fewest_rooms(inquiry, kind))})
    if len(chosen) < MAX_OFFERS and sizes and not (chosen and len(by_type) == len(catalogue.sellable_types)):
        search = Search(arrival, departure, spread(inquiry, sizes[0]))
        others = (other for other, _ in nearest_dates(hotel, search, MAX_NIGHTS, plans) if other != search)
        for other in sorted(others, key=lambda other: abs(other.arrival - arrival)):
            chosen += [
                boards[0] for boards in _for_dates(inquiry, hotel, plans, other.arrival, other.departure)[:1]
            ]
    return chosen[:MAX_OFFERS]


def mixed_rooms(inquiry: Inquiry, hotel: Property) -> int:
    """How many free rooms the party needs on its dates if their types may differ. 0 if it does not fit."""
    arrival, departure = require_details(inquiry, hotel)
    search = Search(arrival, departure, spread(inquiry, 1))
    found = in_free_rooms(Shop(hotel, arrival, departure), search, MAX_ROOMS)
    return len(found.parties) if found and len(found.parties) > 1 else 0


def _for_dates(
    inquiry: Inquiry, hotel: Property, plans: list[RatePlan], arrival: date, departure: date
) -> list[list[Alternative]]:
    """Each free type's boards, the wanted one first. Types that need fewer rooms lead, then cheaper ones."""
    shop = Shop(hotel, arrival, departure, plans=plans)
    found = []
    for kind in catalogue_of(hotel).sellable_types:
        if not (rooms := fewest_rooms(inquiry, kind)):
            continue
        search = Search(arrival, departure, spread(inquiry, rooms))
        if shop.rooms_left(search)[kind.pk] < rooms:
            continue
        if prices := next(
            filter(None, (shop.prices(search, search.parties[0], kind, plan) for plan in plans)), None
        ):
            stay_requests = sorted(
                (price.proposal.stay_request for price in prices),
                key=lambda stay_request: stay_request.board != inquiry.board,
            )
            boards = [
                Alternative(kind.pk, stay_request.plan_id or 0, stay_request.board, arrival, departure, rooms)
                for stay_request in stay_requests
            ]
            found.append((rooms, prices[0].total, boards))
    return [boards for *_, boards in sorted(found, key=lambda row: row[:2])]
