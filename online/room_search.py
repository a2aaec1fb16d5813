"""What a visitor can book, at what price, and when instead."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from functools import cache
from itertools import islice
from typing import NamedTuple

from online.payment_options import can_be_paid
from reservations.catalogue import Catalogue, catalogue_of
from reservations.models import RatePlan, Reservation, RoomType, Stay
from reservations.pricing.stay_request import StayRequest
from reservations.sales.seller import Proposal, Seller
from resort_core.business_date import calendar_date
from resort_core.dates import nights_between
from resort_core.models import Property
from resort_core.refusals import Refusal

MAX_DAYS_AHEAD = 730
_DAYS_AROUND = 60
_OTHER_DATES = 4


class Party(NamedTuple):
    adults: int
    child_ages: tuple[int, ...] = ()


class Pick(NamedTuple):
    room_type_id: int
    plan_id: int
    board: str


@dataclass(frozen=True)
class Search:
    arrival: date
    departure: date
    parties: tuple[Party, ...]
    code: str = ""

    @property
    def nights(self) -> list[date]:
        return nights_between(self.arrival, self.departure)

    @classmethod
    def of(cls, stays: Sequence[Stay]) -> "Search":
        parties = tuple(Party(stay.adults, stay.ages) for stay in stays)
        code = next((stay.promotion for stay in stays if stay.promotion), "")
        return cls(stays[0].arrival, stays[0].departure, parties, code)


@dataclass(frozen=True)
class Price:
    proposal: Proposal
    # Without the promotion code, where that lowered it.
    usual: Decimal | None

    @property
    def total(self) -> Decimal:
        return self.proposal.quote.total


@dataclass(frozen=True)
class RoomOffer:
    room_type: RoomType
    left: int
    # By plan, then by board: the cheapest first.
    plans: list[tuple[RatePlan, list[Price]]]

    @property
    def lowest(self) -> Decimal:
        return self.plans[0][1][0].total


def first_arrival(hotel: Property) -> date:
    """After midnight, last night is the desk's to sell."""
    return max(hotel.business_date, calendar_date(hotel))


def last_departure(hotel: Property) -> date:
    return first_arrival(hotel) + timedelta(MAX_DAYS_AHEAD)


def public_plans(catalogue: Catalogue) -> list[RatePlan]:
    return [
        plan for plan in catalogue.plans.values() if plan.is_active and plan.is_online and not plan.company_id
    ]


class Shop:
    """For stays between `first` and `last`. The rooms of `own_hold` count as free.

    Without `plans`, it sells those of the booking site.
    """

    def __init__(
        self,
        hotel: Property,
        first: date,
        last: date,
        own_hold: Sequence[Stay] = (),
        plans: Sequence[RatePlan] = (),
    ) -> None:
        self._hotel = hotel
        self._catalogue = catalogue_of(hotel)
        self._seller = Seller(hotel, Reservation(), first, last, None)
        self._plans = plans or [plan for plan in public_plans(self._catalogue) if can_be_paid(plan)]
        self._seller.availability.give_back(own_hold)

    def offers(self, search: Search, picked: Sequence[Pick] = ()) -> list[RoomOffer]:
        """For the next room to choose: only types that leave a room for each party after it."""
        left = self.rooms_left(search) - Counter(pick.room_type_id for pick in picked)
        party, *others = search.parties[len(picked) :]
        found = []
        for kind in self._catalogue.sellable_types:
            if left[kind.pk] and self._all_fit(search, others, left - Counter([kind.pk])):
                plans = [(plan, self.prices(search, party, kind, plan)) for plan in self._plans]
                if plans := [(plan, prices) for plan, prices in plans if prices]:
                    found.append(
                        RoomOffer(kind, left[kind.pk], sorted(plans, key=lambda pair: pair[1][0].total))
                    )
        return sorted(found, key=lambda offer: offer.lowest)

    def price(self, search: Search, party: Party, pick: Pick) -> Price | None:
        """None unless the site offers this, whatever a form may claim."""
        plan = self._catalogue.plans.get(pick.plan_id)
        kind = self._catalogue.types.get(pick.room_type_id)
        if not (plan in self._plans and kind and plan and pick.board in self._boards(plan)):
            return None
        stay_request = StayRequest(
            room_type_id=kind.pk,
            plan_id=plan.pk,
            board=pick.board,
            arrival=search.arrival,
            departure=search.departure,
            **party._asdict(),
        )
        if not (plain := self._proposal(stay_request)) or plain.broken_rules:
            return None
        promoted = self._proposal(replace(stay_request, promotion=search.code)) if search.code else None
        if promoted and promoted.quote.total < plain.quote.total:
            return Price(promoted, plain.quote.total)
        return Price(plain, None)

    def lowest_for_night(self, night: date, party: Party) -> Decimal | None:
        """Whatever the minimum stay, since it may be one night of several."""
        search = Search(night, night + timedelta(1), (party,))
        calendar = self._seller.calendar
        stay_requests = (
            StayRequest(
                room_type_id=pk,
                plan_id=plan.pk,
                board=self._boards(plan)[0],
                arrival=night,
                departure=search.departure,
                **party._asdict(),
            )
            for pk in self.rooms_left(search)
            for plan in self._plans
            if not calendar.binding(plan, pk, night).stop_sell
        )
        return min(
            (p.quote.total for stay_request in stay_requests if (p := self._proposal(stay_request))),
            default=None,
        )

    def shortest_stay(self, search: Search) -> int:
        """The fewest nights that any room can be had for on that day of arrival."""
        kinds = self.rooms_left(search)
        calendar = self._seller.calendar
        return min(
            (calendar.binding(plan, pk, search.arrival).min_stay for pk in kinds for plan in self._plans),
            default=0,
        )

    def fits(self, search: Search) -> bool:
        return self._all_fit(search, search.parties, self.rooms_left(search))

    def rooms_left(self, search: Search) -> Counter[int]:
        availability = self._seller.availability
        nights = search.nights
        return +Counter(
            {
                kind.pk: availability.fewest_free(kind.pk, nights) + kind.overbooking_limit
                for kind in self._catalogue.sellable_types
            }
        )

    def bookable(self, search: Search) -> dict[RoomType, int]:
        """The rooms left of each type that has a price and no rule against these dates."""
        return {
            self._catalogue.types[pk]: left
            for pk, left in self.rooms_left(search).items()
            if self._all_fit(search, [Party(1)], Counter([pk]))
        }

    def _all_fit(self, search: Search, parties: Sequence[Party], left: Counter[int]) -> bool:
        @cache
        def can_have(party: Party, type_id: int) -> bool:
            picks = (Pick(type_id, plan.pk, self._boards(plan)[0]) for plan in self._plans)
            return any(self.price(replace(search, code=""), party, pick) for pick in picks)

        # A matching of parties to rooms, by augmenting paths.
        rooms = [pk for pk, count in left.items() for _ in range(min(count, len(parties)))]
        holders: dict[int, Party] = {}

        def hotel(party: Party, tried: set[int]) -> bool:
            for place, type_id in enumerate(rooms):
                if place not in tried and can_have(party, type_id):
                    tried.add(place)
                    if place not in holders or hotel(holders[place], tried):
                        holders[place] = party
                        return True
            return False

        return all(hotel(party, set()) for party in parties)

    def prices(self, search: Search, party: Party, kind: RoomType, plan: RatePlan) -> list[Price]:
        prices = (self.price(search, party, Pick(kind.pk, plan.pk, board)) for board in self._boards(plan))
        return [price for price in prices if price]

    def _boards(self, plan: RatePlan) -> list[str]:
        """The cheapest first."""
        included = self._catalogue.included_board(plan)
        boards = [board for board in self._catalogue.boards.values() if board.is_active]
        if included:
            boards = [included, *(board for board in boards if board.price > included.price)]
        codes = [board.code for board in sorted(boards, key=lambda board: board.price)]
        # A plan without a board can be had without one, unless a board that costs nothing says so.
        return codes if included or any(not board.price for board in boards) else ["", *codes]

    def _proposal(self, stay_request: StayRequest) -> Proposal | None:
        with suppress(Refusal):
            proposal = self._seller.propose(stay_request)
            # A night at nothing is a slip in the rate calendar, not an offer to the public.
            return (
                proposal
                if stay_request.promotion or all(night.price > 0 for night in proposal.quote.nights)
                else None
            )
        return None


def nearest_dates(
    hotel: Property, search: Search, max_nights: int, plans: Sequence[RatePlan] = ()
) -> list[tuple[Search, Decimal]]:
    """Each with its first room's lowest price. A minimum stay makes a stay longer."""
    first = max(first_arrival(hotel), search.arrival - timedelta(_DAYS_AROUND))
    last = min(search.departure + timedelta(_DAYS_AROUND + max_nights), last_departure(hotel))
    if last <= first:
        return []
    shop = Shop(hotel, first, last, plans=plans)

    def candidates() -> Iterator[Search]:
        for shift in sorted(range(-_DAYS_AROUND, _DAYS_AROUND + 1), key=lambda shift: (abs(shift), -shift)):
            moved = replace(
                search,
                arrival=search.arrival + timedelta(shift),
                departure=search.departure + timedelta(shift),
            )
            if moved.arrival >= first:
                nights = max(len(search.nights), min(shop.shortest_stay(moved), max_nights))
                yield replace(moved, departure=moved.arrival + timedelta(nights))

    found = islice(
        (other for other in candidates() if other.departure <= last and shop.fits(other)), _OTHER_DATES
    )
    return [(other, shop.offers(other)[0].lowest) for other in sorted(found, key=lambda other: other.arrival)]
