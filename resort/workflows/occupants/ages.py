"""Pricing a stay for the party that its occupants' dates of birth give."""

from decimal import Decimal

from reservations.models import Stay
from reservations.occupants.party import Party
from reservations.reservation_edits import editing
from resort.workflows.planned_change import ChangeWithCosts, plan_change
from resort.workflows.stay_change import amended_request, change_stay
from resort_core.models import User
from resort_core.refusals import Refusal


def preview_ages(party: Party, user: User | None) -> ChangeWithCosts | None:
    """None if the party is as booked. It raises what `apply_ages` would."""
    if party.other_ages is None:
        return None
    return plan_change(party.hotel, party.stay, amended_request(party.stay, party.other_ages._asdict()), user)


def apply_ages(
    *, stay: Stay, user: User | None, seen: int | None = None, expected_total: Decimal | None = None
) -> ChangeWithCosts:
    with editing(stay, seen) as hotel:
        ages = Party(stay, hotel).other_ages
        if ages is None:
            raise Refusal("party_as_booked", "The occupants are the party that is booked.")
        stay_request = amended_request(stay, ages._asdict())
        return change_stay(stay=stay, stay_request=stay_request, user=user, expected_total=expected_total)
