"""Changes to a stay, each in one transaction with what it does to the bill."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal

from billing import fees
from billing.ledger import Ledger, open_ledger
from billing.models import Line
from billing.stay_charges import post_stays
from online.cards.sessions import give_up_sessions
from online.letters.dispatch import tell_of_change
from online.models import Booking
from reservations import lock
from reservations.edits import editing
from reservations.models import Reservation, Stay
from reservations.pricing.stay_request import StayRequest
from reservations.room_assignment.assign import DirtyRoom
from reservations.sales import cancellation, check_in_out, new_reservation
from reservations.sales.stay_change import accept_change
from resort.workflows.change_costs import Outcome, apply_change, plan_change
from resort_core.models import User


@contextmanager
def billed(stay: Stay, user: User | None) -> Iterator[Ledger]:
    """Afterwards, what is posted for the stay is brought into line with it, and its guest is told."""
    with open_ledger(user) as ledger:
        stay.refresh_from_db(from_queryset=Stay.objects.select_related("reservation"))
        yield ledger
        post_stays(ledger, [stay])
        ledger.write_journal()
        tell_of_change(stay.reservation, ledger.hotel, user)


def check_in(*, stay: Stay, user: User | None, seen: int | None = None, accept_dirty: bool = False) -> None:
    """Guests who come after the night audit are charged for the nights that were kept for them."""
    with billed(stay, user):
        check_in_out.check_in(stay=stay, user=user, seen=seen, accept_dirty=accept_dirty)


def undo_check_in(*, stay: Stay, user: User | None, seen: int | None = None) -> None:
    with billed(stay, user):
        check_in_out.undo_check_in(stay=stay, user=user, seen=seen)


def change_stay(
    *,
    stay: Stay,
    stay_request: StayRequest,
    user: User | None,
    seen: int | None = None,
    override: str = "",
    expected_total: Decimal | None = None,
    waive: str = "",
    accept_dirty: bool = True,
) -> Outcome:
    """`waive` is the reason to let the guest off what the change costs besides its price.

    A caller that asks before guests move into a dirty room passes the answer in `accept_dirty`.
    """
    with billed(stay, user) as ledger, editing(stay, seen) as hotel:
        planned = plan_change(hotel, stay, stay_request, user, waive=waive)
        overridden = accept_change(planned, hotel, user, override=override, expected_total=expected_total)
        outcome = apply_change(ledger, stay, planned, overridden=overridden, waive=waive)
        if outcome.dirty_room and not accept_dirty:
            raise DirtyRoom(outcome.dirty_room)
    return outcome


def cancel(
    *,
    stay: Stay,
    user: User | None,
    seen: int | None = None,
    reason: str = "",
    all_rooms: bool = False,
    waive: str = "",
) -> Decimal:
    """Returns the fee that was charged. `waive` is the reason to charge none."""
    with open_ledger(user) as ledger, editing(stay, seen):
        rooms = [stay, *cancellation.other_expected(stay)] if all_rooms else [stay]
        due = [line for room in rooms for line in fees.release_fee(room, ledger.hotel)]
        cancellation.cancel(stay=stay, user=user, reason=reason, all_rooms=all_rooms)
        return _settle_cancelled(ledger, rooms, due, waive)


def cancel_stays(
    *,
    stays: Sequence[Stay],
    user: User | None,
    reason: str = "",
    waive: str = "",
    expected_fee: Decimal | None = None,
) -> Decimal:
    """All or none, of any reservations. `expected_fee` is the sum that was shown, before any waiver."""
    with open_ledger(user) as ledger:
        due = []
        for stay in stays:
            stay.refresh_from_db(from_queryset=Stay.objects.select_related("reservation"))
            due += fees.release_fee(stay, ledger.hotel)
            cancellation.cancel(stay=stay, user=user, reason=reason)
        if expected_fee is not None and expected_fee != fees.amount_of(due):
            fee = ledger.money(fees.amount_of(due))
            raise new_reservation.PriceChanged(f"Nothing was cancelled, because the fees now come to {fee}.")
        return _settle_cancelled(ledger, stays, due, waive)


def _settle_cancelled(ledger: Ledger, stays: Sequence[Stay], due: list[Line], waive: str) -> Decimal:
    charged = fees.charge_fees(ledger, due, waive=waive)
    cancelled = Stay.objects.filter(pk__in=[stay.pk for stay in stays])
    post_stays(ledger, list(cancelled.select_related("reservation")))
    ledger.write_journal()
    for booked in Booking.objects.filter(reservation__in=cancelled.values("reservation")):
        give_up_sessions(booked)
        tell_of_change(booked.reservation, ledger.hotel, ledger.user)
    return charged


def mark_no_show(*, stay: Stay, user: User | None, seen: int | None = None, waive: str = "") -> Decimal:
    with billed(stay, user) as ledger:
        due = fees.release_fee(stay, ledger.hotel, no_show=True)
        cancellation.mark_no_show(stay=stay, user=user, seen=seen)
        return fees.charge_fees(ledger, due, waive=waive)


def reinstate(*, stay: Stay, user: User | None, seen: int | None = None, override: str = "") -> None:
    """Its fee is taken back."""
    with billed(stay, user):
        cancellation.reinstate(stay=stay, user=user, seen=seen, override=override)


def add_room(
    *,
    reservation: Reservation,
    stay_request: StayRequest,
    user: User | None,
    seen: int | None = None,
    override: str = "",
    expected_total: Decimal | None = None,
) -> Stay:
    with lock.locked_hotel() as hotel:
        stay = new_reservation.add_room(
            reservation=reservation,
            stay_request=stay_request,
            user=user,
            seen=seen,
            override=override,
            expected_total=expected_total,
        )
        tell_of_change(reservation, hotel, user)
    return stay
