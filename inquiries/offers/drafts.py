"""Up to three alternatives for a request, from what is free now."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from math import ceil

from inquiries.models import Inquiry
from inquiries.offers.open_offers import without_own_options
from online.booking_window import first_arrival
from online.nearest_dates import nearest_dates
from online.party_splits import spread_evenly, spread_over_free_rooms
from online.room_search import Party, Search, Shop
from reservations.catalogue import catalogue_of
from reservations.child_ages import UNKNOWN_AGE, age_for_pricing
from reservations.models import RatePlan, RoomType
from reservations.pricing.stay_request import StayRequest
from reservations.sales.date_and_party_limits import MAX_DAYS_AHEAD, MAX_NIGHTS
from reservations.sales.new_reservation import MAX_ROOMS
from resort_core.models import Property
from resort_core.phrases import Phrase, Plural
from resort_core.refusals import Refusal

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
            raise Refusal("offer_room_without_adult", "Each room needs an adult.", field="rooms")
        shared = {name: value for name, value in vars(self).items() if name not in ("rooms", "is_held")}
        return [StayRequest(**shared, **party._asdict()) for party in spread(inquiry, self.rooms)]


def spread(inquiry: Inquiry, rooms: int) -> tuple[Party, ...]:
    return spread_evenly(Party(inquiry.adults or 0, tuple(inquiry.children_ages)), rooms)


def fewest_rooms(inquiry: Inquiry, room_type: RoomType) -> int | None:
    adults = inquiry.adults or 0
    guests = adults + len(inquiry.children_ages)
    rooms = max(ceil(adults / room_type.max_adults), ceil(guests / room_type.max_guests))
    return rooms if 0 < rooms <= min(adults, MAX_ROOMS) else None


def require_details(inquiry: Inquiry, hotel: Property) -> tuple[date, date]:
    if not (inquiry.arrival and inquiry.departure and inquiry.departure > inquiry.arrival):
        raise Refusal(
            "offer_without_dates",
            "An offer needs an arrival, and a departure after it.",
            field="departure" if inquiry.arrival else "arrival",
        )
    if not 0 <= (inquiry.arrival - first_arrival(hotel)).days <= MAX_DAYS_AHEAD:
        raise Refusal(
            "offer_arrival_out_of_range",
            "An offer is for an arrival from today, within three years.",
            field="arrival",
        )
    if (inquiry.departure - inquiry.arrival).days > MAX_NIGHTS:
        raise Refusal(
            "offer_too_long", "A stay has at most {most} nights.", most=MAX_NIGHTS, field="departure"
        )
    if not inquiry.adults:
        raise Refusal("offer_without_adults", "An offer needs the number of adults.", field="adults")
    return inquiry.arrival, inquiry.departure


def unknown_ages_warning(inquiry: Inquiry) -> str:
    """What to tell whoever makes an offer without knowing each child's age. Empty if all are known."""
    count = inquiry.children_ages.count(UNKNOWN_AGE)
    if not count:
        return ""
    warning = Phrase(
        Plural(
            "{count} child whose age is not known is priced as {age} years old.",
            "{count} children whose ages are not known are priced as {age} years old.",
        ),
        count=count,
        age=age_for_pricing(UNKNOWN_AGE),
    )
    return str(warning)


def draft(inquiry: Inquiry, hotel: Property) -> list[Alternative]:
    """The cheapest room that fits, the same with more board, and a better room. Nearby dates fill gaps."""
    arrival, departure = require_details(inquiry, hotel)
    catalogue = catalogue_of(hotel)
    # A plan that is hidden online is a last resort.
    plans = sorted(catalogue.public_plans, key=lambda plan: not plan.is_online)
    by_type = _for_dates(inquiry, hotel, plans, arrival, departure)
    chosen = _in_order_of_offering(by_type, has_chosen_board=bool(inquiry.board))
    has_every_type = bool(chosen) and len(by_type) == len(catalogue.sellable_types)
    if len(chosen) < MAX_OFFERS and not has_every_type:
        chosen += _on_nearby_dates(inquiry, hotel, plans, arrival, departure)
    return chosen[:MAX_OFFERS]


def draft_anew(inquiry: Inquiry, hotel: Property) -> tuple[list[Alternative], int]:
    """Drafts to replace its open offers, and `mixed_rooms` if none of them has the dates asked for."""
    with without_own_options(inquiry):
        drafts = draft(inquiry, hotel)
        has_dates = any(other.arrival == inquiry.arrival for other in drafts)
        rooms = 0 if has_dates else mixed_rooms(inquiry, hotel)
    return drafts, rooms


def _in_order_of_offering(by_type: list[list[Alternative]], *, has_chosen_board: bool) -> list[Alternative]:
    if not by_type:
        return []
    cheapest_type, *other_types = by_type
    chosen = cheapest_type[:1] if has_chosen_board else cheapest_type[:2]
    chosen += [boards[0] for boards in other_types]
    for boards in by_type:
        chosen += boards[1:]
    return list(dict.fromkeys(chosen))


def _on_nearby_dates(
    inquiry: Inquiry, hotel: Property, plans: list[RatePlan], arrival: date, departure: date
) -> list[Alternative]:
    """The cheapest room on each, the nearest dates first."""
    needed = (fewest_rooms(inquiry, room_type) for room_type in catalogue_of(hotel).sellable_types)
    rooms = min(filter(None, needed), default=None)
    if not rooms:
        return []
    search = Search(arrival, departure, spread(inquiry, rooms))
    others = [other for other, _price in nearest_dates(hotel, search, MAX_NIGHTS, plans) if other != search]
    alternatives = []
    for other in sorted(others, key=lambda other: abs(other.arrival - arrival)):
        by_type = _for_dates(inquiry, hotel, plans, other.arrival, other.departure)
        if by_type:
            alternatives.append(by_type[0][0])
    return alternatives


def mixed_rooms(inquiry: Inquiry, hotel: Property) -> int:
    """How many free rooms the party needs on its dates if their types may differ. 0 if it does not fit."""
    arrival, departure = require_details(inquiry, hotel)
    search = Search(arrival, departure, spread(inquiry, 1))
    found = spread_over_free_rooms(Shop(hotel, arrival, departure), search, MAX_ROOMS)
    return len(found.parties) if found and len(found.parties) > 1 else 0


def _for_dates(
    inquiry: Inquiry, hotel: Property, plans: list[RatePlan], arrival: date, departure: date
) -> list[list[Alternative]]:
    """Each free type's boards, the wanted one first. Types that need fewer rooms lead, then cheaper ones."""
    shop = Shop(hotel, arrival, departure, plans=plans)
    found = []
    for room_type in catalogue_of(hotel).sellable_types:
        rooms = fewest_rooms(inquiry, room_type)
        if not rooms:
            continue
        search = Search(arrival, departure, spread(inquiry, rooms))
        if shop.rooms_left(search)[room_type.pk] < rooms:
            continue
        by_plan = (shop.prices(search, search.parties[0], room_type, plan) for plan in plans)
        prices = next(filter(None, by_plan), None)
        if not prices:
            continue
        boards = []
        for price in prices:
            offered = price.proposal.stay_request
            boards.append(
                Alternative(room_type.pk, offered.plan_id or 0, offered.board, arrival, departure, rooms)
            )
        boards.sort(key=lambda alternative: alternative.board != inquiry.board)
        found.append((rooms, prices[0].total, boards))
    return [boards for *_, boards in sorted(found, key=lambda row: row[:2])]
