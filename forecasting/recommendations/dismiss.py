"""Dismissing recommendations. `publish` keeps them from coming back."""

from forecasting.models import Decision, Recommendation
from forecasting.recommendations.selection import Outcome, Selection, open_ones
from reservations.lock import locked_hotel
from resort_core.bulk_writes import update_rows
from resort_core.models import User


def dismiss(*, chosen: Selection, user: User) -> Outcome:
    with locked_hotel() as hotel:
        outcome = Outcome(*open_ones(chosen))
        if outcome.done:
            today = hotel.business_date
            outcome.decision = Decision.objects.create(business_date=today, user=user, is_dismissal=True)
            for each in outcome.done:
                each.state = each.State.DISMISSED
                each.decision = outcome.decision
                each.turned_down_on = today
            save_states(outcome.done)
    return outcome


def save_states(recommendations: list[Recommendation]) -> None:
    rows = [(each.state, each.decision_id, each.turned_down_on, each.pk) for each in recommendations]
    update_rows(Recommendation, ["state", "decision_id", "turned_down_on"], rows)
