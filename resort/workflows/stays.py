"""Changes to a stay, each in one transaction with what it does to the bill."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal

from billing import fees
from billing.ledger import Ledger, open_ledger
from billing.stay_charges import post_stays
from online.cards.sessions import give_up_sessions
from online.letters.writing import tell_of_change
from online.models import Booking
from reservations import locking
from reservations.models import Reservation, Stay
from reservations.pricing.wish import Wish
from reservations.selling import arriving, booking, cancelling, changing
from resort.core.models import User


@contextmanager
def billed(stay: Stay, user: User | None) -> Iterator[Ledger]:
    """Afterwards, what is posted for the stay is brought into line with it, and its guest is told."""
    with open_ledger(user) as ledger:
        stay.refresh_from_db(from_queryset=Stay.objects.select_related("reservation"))
        yield ledger
        post_stays(ledger, [stay])
        ledger.write_journal()
        tell_of_change(stay.reservation, ledger.house, user)


def check_in(*, stay: Stay, user: User | None, seen: int | None = None, accept_dirty: bool = False) -> None:
    """Guests who come after the night audit are charged for the nights that were kept for them."""
    with billed(stay, user):
        arriving.check_in(stay=stay, user=user, seen=seen, accept_dirty=accept_dirty)


def undo_check_in(*, stay: Stay, user: User | None, seen: int | None = None) -> None:
    with billed(stay, user):
        arriving.undo_check_in(stay=stay, user=user, seen=seen)


def change_stay(
    *,
    stay: Stay,
    wish: Wish,
    user: User | None,
    seen: int | None = None,
    override: str = "",
    expected_total: Decimal | None = None,
    waive: str = "",
) -> changing.Change:
    """Nights that are given up cost what the stay's terms say, unless `waive` gives a reason."""
    with billed(stay, user) as ledger:
        change = changing.change_stay(
            stay=stay, wish=wish, user=user, seen=seen, override=override, expected_total=expected_total
        )
        fees.charge_fees(ledger, fees.shortening_fee(change.before, wish, ledger.house), waive=waive)
    return change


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
    with billed(stay, user) as ledger:
        rooms = [stay, *cancelling.other_expected(stay)] if all_rooms else [stay]
        due = [line for room in rooms for line in fees.release_fee(room, ledger.house)]
        cancelling.cancel(stay=stay, user=user, seen=seen, reason=reason, all_rooms=all_rooms)
        for booked in Booking.objects.filter(reservation=stay.reservation_id):
            give_up_sessions(booked)
        return fees.charge_fees(ledger, due, waive=waive)


def mark_no_show(*, stay: Stay, user: User | None, seen: int | None = None, waive: str = "") -> Decimal:
    with billed(stay, user) as ledger:
        due = fees.release_fee(stay, ledger.house, no_show=True)
        cancelling.mark_no_show(stay=stay, user=user, seen=seen)
        return fees.charge_fees(ledger, due, waive=waive)


def reinstate(*, stay: Stay, user: User | None, seen: int | None = None, override: str = "") -> None:
    """Its fee is taken back."""
    with billed(stay, user):
        cancelling.reinstate(stay=stay, user=user, seen=seen, override=override)


def add_room(
    *,
    reservation: Reservation,
    wish: Wish,
    user: User | None,
    seen: int | None = None,
    override: str = "",
    expected_total: Decimal | None = None,
) -> Stay:
    with locking.locked_house() as house:
        stay = booking.add_room(
            reservation=reservation,
            wish=wish,
            user=user,
            seen=seen,
            override=override,
            expected_total=expected_total,
        )
        tell_of_change(reservation, house, user)
    return stay
