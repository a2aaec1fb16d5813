"""Cancelling, no-shows and reinstating, each in one transaction with its fee."""

from collections.abc import Sequence
from decimal import Decimal

from billing import fees
from billing.ledger import Ledger, open_ledger
from billing.night_postings import post_stays
from online.cards.sessions import give_up_sessions
from online.letters.dispatch import tell_of_change
from online.models import Booking
from reservations.models import Stay
from reservations.reservation_edits import editing
from reservations.sales.cancellation import other_expected, set_cancelled, set_no_show
from reservations.sales.new_reservation import PriceChanged
from reservations.sales.reinstatement import set_reinstated
from resort.workflows.stay_billing import editing_with_bill
from resort_core.models import User
from resort_core.money import Money


def cancel(
    *,
    stay: Stay,
    user: User | None,
    seen: int | None = None,
    reason: str = "",
    all_rooms: bool = False,
    waive: str = "",
) -> Decimal:
    """Returns the fee that was charged. `waive` is the reason to charge none.

    With `all_rooms`, the reservation's other rooms that have not arrived are cancelled too.
    """
    with open_ledger(user) as ledger, editing(stay, seen):
        stays = [stay, *other_expected(stay)] if all_rooms else [stay]
        charged = release_with_fees(ledger, stays, reason=reason, waive=waive)
        tell_of_release(ledger, stays)
    return charged


def mark_no_show(*, stay: Stay, user: User | None, seen: int | None = None, waive: str = "") -> Decimal:
    """Returns the fee that was charged. `waive` is the reason to charge none."""
    with editing_with_bill(stay, user, seen) as ledger:
        due = fees.release_fee(stay, ledger.hotel, no_show=True)
        set_no_show(ledger.hotel, stay, user=user)
        return fees.charge_fees(ledger, due, waive=waive)


def reinstate(*, stay: Stay, user: User | None, seen: int | None = None, override: str = "") -> None:
    """As a confirmed stay at its old prices, if its rooms are still free. Its fee is taken back."""
    with editing_with_bill(stay, user, seen) as ledger:
        set_reinstated(ledger.hotel, stay, user=user, override=override)


def release_with_fees(
    ledger: Ledger,
    stays: Sequence[Stay],
    *,
    reason: str = "",
    waive: str = "",
    expected_fee: Decimal | None = None,
    is_by_guest: bool = False,
) -> Decimal:
    """The step that the desk's, a group's and a guest's own cancellation share. It sends no letter.

    The stays must have been read under the ledger's lock. `expected_fee` is the sum that was shown,
    before any waiver.
    """
    due = []
    for stay in stays:
        due += fees.release_fee(stay, ledger.hotel)
        set_cancelled(ledger.hotel, stay, user=ledger.user, reason=reason, is_by_guest=is_by_guest)
    if expected_fee is not None and expected_fee != fees.amount_of(due):
        raise PriceChanged(
            "cancellation_fees_changed",
            "Nothing was cancelled, because the fees now come to {fee}.",
            fee=Money(fees.amount_of(due), ledger.currency),
        )
    charged = fees.charge_fees(ledger, due, waive=waive)
    post_stays(ledger, stays)
    ledger.write_journal()
    return charged


def tell_of_release(ledger: Ledger, stays: Sequence[Stay]) -> None:
    """One letter for each reservation. A card payment that was begun would be for the old total."""
    reservation_ids = {stay.reservation_id for stay in stays}
    for booking in Booking.objects.filter(reservation__in=reservation_ids):
        give_up_sessions(booking)
        tell_of_change(booking.reservation, ledger.hotel, ledger.user)
