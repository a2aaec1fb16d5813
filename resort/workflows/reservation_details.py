"""Changing a reservation's guest and other details, with what that does to its bill."""

from typing import Any

from billing.advances.handover import hand_over_deposits
from billing.ledger import open_ledger
from reservations.models import Guest, Reservation
from reservations.sales.stay_change import change_details
from resort_core.consequence_warnings import ask_first
from resort_core.models import User


def change_details_and_bill(
    *, reservation: Reservation, guest: Guest | None, user: User, accepted: str | None = None, **details: Any
) -> None:
    with open_ledger(user) as ledger:
        earlier = Reservation.objects.get(pk=reservation.pk).guest
        change_details(reservation=reservation, guest=guest, user=user, **details)
        if earlier and guest and guest != earlier:
            ask_first(hand_over_deposits(ledger, reservation, earlier), accepted=accepted)
