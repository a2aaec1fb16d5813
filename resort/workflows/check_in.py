"""Checking in, and undoing it."""

from reservations.models import Stay
from reservations.sales.check_in_out import set_expected_again, set_in_house
from resort.workflows.stay_billing import editing_with_bill
from resort_core.models import User


def check_in(*, stay: Stay, user: User | None, seen: int | None = None, accept_dirty: bool = False) -> None:
    """Guests who come after the night audit are charged for the nights that were kept for them."""
    with editing_with_bill(stay, user, seen) as ledger:
        set_in_house(ledger.hotel, stay, user=user, accept_dirty=accept_dirty)


def undo_check_in(*, stay: Stay, user: User | None, seen: int | None = None) -> None:
    """Tonight is taken off the bill, if it was posted ahead of the night audit."""
    with editing_with_bill(stay, user, seen) as ledger:
        set_expected_again(ledger.hotel, stay, user=user)
