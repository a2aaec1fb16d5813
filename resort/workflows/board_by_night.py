"""Taking the board off for some nights, or putting it back, with the bill."""

from collections.abc import Mapping
from datetime import date

from reservations.audit_events.boards import BoardChangedForNights
from reservations.models import Stay
from reservations.sales.board_by_night import set_board_by_night
from resort.workflows.stay_billing import editing_with_bill
from resort_core.models import User


def change_board_by_night(
    *, stay: Stay, boards: Mapping[date, str], user: User | None, seen: int | None = None
) -> BoardChangedForNights | None:
    """`boards` has a board's code for each night that changes. If tonight is posted, it is corrected."""
    with editing_with_bill(stay, user, seen) as ledger:
        return set_board_by_night(ledger.hotel, stay, boards, user=user)
