from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from uuid import uuid4

from django.utils import timezone

from reservations.catalogue import catalogue_of
from reservations.edits import at_the_desk, log, refuse_if_stale
from reservations.models import Guest, Reservation, Stay
from reservations.pricing.quote import totals_of
from reservations.pricing.stay_request import StayRequest
from reservations.room_assignment.assign import place
from reservations.sales.check_in_out import let_in
from reservations.sales.nights import fill_stay, write_nights
from reservations.sales.price_promises import require_rooms
from reservations.sales.restrictions import enforce
from reservations.sales.seller import Proposal, Seller, about_part
from resort_core.models import Property, User
from resort_core.money import format_money
from resort_core.refusals import Refusal
from resort_core.text import fold

MAX_ROOMS = 30
MAX_OPTION = timedelta(days=365)


class PriceChanged(Refusal):
    pass


def book(
    *,
    reservation: Reservation,
    guest: Guest | None,
    user: User | None,
    stay_requests: Sequence[StayRequest] = (),
    promised: Sequence[Proposal] = (),
    is_sold_already: bool = False,
    option_until: datetime | None = None,
    check_in: bool = False,
    accept_dirty: bool = False,
    override: str = "",
    expected_total: Decimal | None = None,
) -> Reservation:
    """Saves a new reservation with its rooms, and its guest if that is new.

    The rooms are `stay_requests`, to be priced now, or were `promised` earlier.
    What a portal has sold already, and so takes a room as its block, needs no free one.
    One whose `form_key` was used before returns the earlier reservation.
    """
    with at_the_desk() as hotel:
        if reservation.form_key and (
            earlier := Reservation.objects.filter(form_key=reservation.form_key).first()
        ):
            return earlier
        if option_until:
            check_option(option_until)
        if promised and not is_sold_already:
            require_rooms(hotel, promised)
        proposals = list(promised) or propose(hotel, reservation, stay_requests, user)
        overridden = _accept(proposals, hotel, override=override, expected_total=expected_total, user=user)
        if guest:
            name_guest(reservation, guest)
        reservation.booked_on = hotel.business_date
        reservation.reference = uuid4().hex
        reservation.commission = catalogue_of(hotel).commission(reservation)
        reservation.save()
        reservation.reference = f"B{10_000 + reservation.pk}"
        stays = _add_stays(reservation, proposals, hotel, option_until, user)
        verb = "Option taken" if option_until else "Booked"
        log(reservation, f"{verb}: {_describe(stays, proposals, hotel)}.{overridden}", user=user)
        for part, stay in enumerate(stays if check_in else ()):
            with about_part(part):
                let_in(stay, hotel, accept_dirty=accept_dirty, user=user)
    return reservation


def name_guest(reservation: Reservation, guest: Guest) -> None:
    """Saves the guest if that is new, but not the reservation."""
    is_known = guest.pk is not None
    if not is_known:
        guest.search_name = fold(guest.name)
        guest.save()
    reservation.guest, reservation.country = guest, reservation.country or guest.country
    reservation.repeat_guest = (
        is_known and Stay.objects.filter(reservation__guest=guest, status="stayed").exists()
    )


def add_room(
    *,
    reservation: Reservation,
    stay_request: StayRequest,
    user: User | None,
    seen: int | None = None,
    override: str = "",
    expected_total: Decimal | None = None,
) -> Stay:
    with at_the_desk() as hotel:
        reservation.refresh_from_db()
        refuse_if_stale(reservation, seen)
        others = list(reservation.stays.filter(status__in=Stay.HOLDING))
        if len(others) >= MAX_ROOMS:
            raise Refusal(f"A reservation has at most {MAX_ROOMS} rooms. Make a group block for more.")
        proposals = propose(hotel, reservation, [stay_request], user)
        overridden = _accept(proposals, hotel, override=override, expected_total=expected_total, user=user)
        is_option = others and all(stay.status == Stay.Status.OPTION for stay in others)
        stays = _add_stays(reservation, proposals, hotel, others[0].option_until if is_option else None, user)
        log(reservation, f"Room added: {_describe(stays, proposals, hotel)}.{overridden}", user=user)
    return stays[0]


def propose(
    hotel: Property, reservation: Reservation, stay_requests: Sequence[StayRequest], user: User | None
) -> list[Proposal]:
    if not 1 <= len(stay_requests) <= MAX_ROOMS:
        raise Refusal(f"A reservation has from 1 to {MAX_ROOMS} rooms. Make a group block for more.")
    return Seller.propose_all(hotel, reservation, stay_requests, user)


def check_option(until: datetime) -> None:
    if not timezone.now() < until <= timezone.now() + MAX_OPTION:
        raise Refusal("An option expires in the future, and within a year.", field="option_until")


def refuse_other_total(total: Decimal, expected: Decimal | None, currency: str) -> None:
    if expected is not None and total != expected:
        raise PriceChanged(
            f"The total is {format_money(total, currency)}. Check it, then send the form again."
        )


def _accept(
    proposals: list[Proposal],
    hotel: Property,
    *,
    override: str,
    expected_total: Decimal | None,
    user: User | None,
) -> str:
    overridden = enforce([rule for p in proposals for rule in p.broken_rules], override=override, user=user)
    refuse_other_total(
        totals_of((p.quote for p in proposals), hotel.currency).total, expected_total, hotel.currency
    )
    return overridden


def _add_stays(
    reservation: Reservation,
    proposals: list[Proposal],
    hotel: Property,
    option_until: datetime | None,
    user: User | None,
) -> list[Stay]:
    stays = []
    for proposal in proposals:
        status = Stay.Status.OPTION if option_until else Stay.Status.CONFIRMED
        stay = Stay(reservation=reservation, status=status, option_until=option_until)
        fill_stay(stay, proposal)
        stay.save()
        write_nights(stay, proposal.quote.nights, [], hotel.business_date)
        stays.append(stay)
    # Rooms asked for by number go first, so that an automatic choice does not take one of them.
    for part in sorted(range(len(stays)), key=lambda part: not proposals[part].stay_request.room_id):
        stay_request = proposals[part].stay_request
        if stay_request.room_id is not None:
            with about_part(part):
                place(stays[part], stay_request.room_id, hotel, lock=stay_request.is_locked, user=user)
    return stays


def _describe(stays: list[Stay], proposals: list[Proposal], hotel: Property) -> str:
    types = catalogue_of(hotel).types
    return "; ".join(
        f"{types[stay.room_type_id]}, {stay}, {format_money(proposal.quote.total, hotel.currency)}"
        + (", complimentary" if stay.is_complimentary else "")
        + (", at a price of its own" if stay.discount or stay.nightly_price is not None else "")
        for stay, proposal in zip(stays, proposals, strict=True)
    )
