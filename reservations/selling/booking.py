from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from uuid import uuid4

from django.utils import timezone

from reservations.catalogue import catalogue_of
from reservations.editing import at_the_desk, log, refuse_if_stale
from reservations.housing.giving import place
from reservations.models import Guest, Reservation, Stay
from reservations.pricing.quote import totals_of
from reservations.pricing.wish import Wish
from reservations.selling.arriving import let_in
from reservations.selling.ledger import fill_stay, write_nights
from reservations.selling.promises import require_rooms
from reservations.selling.rules import enforce
from reservations.selling.seller import Proposal, Seller, about_part
from resort.core.errors import Refusal
from resort.core.models import Property, User
from resort.core.money import format_money
from resort.core.text import fold

MAX_ROOMS = 30
MAX_OPTION = timedelta(days=365)


class PriceChanged(Refusal):
    pass


def book(
    *,
    reservation: Reservation,
    guest: Guest | None,
    user: User | None,
    wishes: Sequence[Wish] = (),
    promised: Sequence[Proposal] = (),
    is_sold_already: bool = False,
    option_until: datetime | None = None,
    check_in: bool = False,
    accept_dirty: bool = False,
    override: str = "",
    expected_total: Decimal | None = None,
) -> Reservation:
    """Saves a new reservation with its rooms, and its guest if that is new.

    The rooms are `wishes`, to be priced now, or were `promised` earlier.
    What a portal has sold already, and so takes a room as its block, needs no free one.
    One whose `form_key` was used before returns the earlier reservation.
    """
    with at_the_desk() as house:
        if reservation.form_key and (
            earlier := Reservation.objects.filter(form_key=reservation.form_key).first()
        ):
            return earlier
        if option_until:
            check_option(option_until)
        if promised and not is_sold_already:
            require_rooms(house, promised)
        proposals = list(promised) or propose(house, reservation, wishes, user)
        overridden = _accept(proposals, house, override=override, expected_total=expected_total, user=user)
        if guest:
            name_guest(reservation, guest)
        reservation.booked_on, reservation.reference = house.business_date, uuid4().hex
        reservation.commission = catalogue_of(house).commission(reservation)
        reservation.save()
        reservation.reference = f"B{10_000 + reservation.pk}"
        stays = _add_stays(reservation, proposals, house, option_until, user)
        verb = "Option taken" if option_until else "Booked"
        log(reservation, f"{verb}: {_describe(stays, proposals, house)}.{overridden}", user=user)
        for part, stay in enumerate(stays if check_in else ()):
            with about_part(part):
                let_in(stay, house, accept_dirty=accept_dirty, user=user)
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
    wish: Wish,
    user: User | None,
    seen: int | None = None,
    override: str = "",
    expected_total: Decimal | None = None,
) -> Stay:
    with at_the_desk() as house:
        reservation.refresh_from_db()
        refuse_if_stale(reservation, seen)
        others = list(reservation.stays.filter(status__in=Stay.HOLDING))
        if len(others) >= MAX_ROOMS:
            raise Refusal(f"A reservation has at most {MAX_ROOMS} rooms. Make a group block for more.")
        proposals = propose(house, reservation, [wish], user)
        overridden = _accept(proposals, house, override=override, expected_total=expected_total, user=user)
        is_option = others and all(stay.status == Stay.Status.OPTION for stay in others)
        stays = _add_stays(reservation, proposals, house, others[0].option_until if is_option else None, user)
        log(reservation, f"Room added: {_describe(stays, proposals, house)}.{overridden}", user=user)
    return stays[0]


def propose(
    house: Property, reservation: Reservation, wishes: Sequence[Wish], user: User | None
) -> list[Proposal]:
    if not 1 <= len(wishes) <= MAX_ROOMS:
        raise Refusal(f"A reservation has from 1 to {MAX_ROOMS} rooms. Make a group block for more.")
    return Seller.propose_all(house, reservation, wishes, user)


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
    house: Property,
    *,
    override: str,
    expected_total: Decimal | None,
    user: User | None,
) -> str:
    overridden = enforce([rule for p in proposals for rule in p.broken_rules], override=override, user=user)
    refuse_other_total(
        totals_of((p.quote for p in proposals), house.currency).total, expected_total, house.currency
    )
    return overridden


def _add_stays(
    reservation: Reservation,
    proposals: list[Proposal],
    house: Property,
    option_until: datetime | None,
    user: User | None,
) -> list[Stay]:
    stays = []
    for proposal in proposals:
        status = Stay.Status.OPTION if option_until else Stay.Status.CONFIRMED
        stay = Stay(reservation=reservation, status=status, option_until=option_until)
        fill_stay(stay, proposal)
        stay.save()
        write_nights(stay, proposal.quote.nights, [], house.business_date)
        stays.append(stay)
    # Rooms asked for by number go first, so that an automatic choice does not take one of them.
    for part in sorted(range(len(stays)), key=lambda part: not proposals[part].wish.room_id):
        wish = proposals[part].wish
        if wish.room_id is not None:
            with about_part(part):
                place(stays[part], wish.room_id, house, lock=wish.is_locked, user=user)
    return stays


def _describe(stays: list[Stay], proposals: list[Proposal], house: Property) -> str:
    types = catalogue_of(house).types
    return "; ".join(
        f"{types[stay.room_type_id]}, {stay}, {format_money(proposal.quote.total, house.currency)}"
        + (", complimentary" if stay.is_complimentary else "")
        + (", at a price of its own" if stay.discount or stay.nightly_price is not None else "")
        for stay, proposal in zip(stays, proposals, strict=True)
    )
