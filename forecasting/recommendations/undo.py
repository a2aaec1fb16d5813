"""Undoing a decision, or a part of it: accepted values are restored, and dismissed ones come back."""

from collections.abc import Collection
from copy import copy

from forecasting.audit_events import RecommendationsUndone
from forecasting.models import Recommendation
from forecasting.recommendations.cell_edits import CellEdits, Written
from forecasting.recommendations.dismiss import save_states
from forecasting.recommendations.selection import Obstacle, Outcome, latest_run, span_of, with_ids
from reservations.lock import LockedHotel, locked_hotel
from reservations.models import RateChange
from reservations.pricing.rate_calendar import Cell, RateCalendar, whole_calendar
from resort_core import audit
from resort_core.models import User

State = Recommendation.State


def undo(*, decision_id: int | None = None, ids: Collection[int] | None = None, user: User) -> Outcome:
    """All of a decision, or those with these ids. A cell that anybody has changed since stays as it is."""
    with locked_hotel() as hotel:
        if ids is None:
            chosen = list(Recommendation.objects.filter(decision=decision_id or 0).order_by("id"))
        else:
            chosen = with_ids(ids)
        outcome = Outcome(left=dict.fromkeys(ids or (), Obstacle.REPLACED))
        for each in chosen:
            outcome.left.pop(each.pk, None)
            if each.state not in (State.ACCEPTED, State.DISMISSED):
                outcome.left[each.pk] = Obstacle.DECIDED
            elif each.night < hotel.business_date:
                outcome.left[each.pk] = Obstacle.OVER
        standing = [each for each in chosen if each.pk not in outcome.left]
        dismissed = [each for each in standing if each.state == State.DISMISSED]
        if accepted := [each for each in standing if each.state == State.ACCEPTED]:
            _restore(hotel, accepted, outcome, user)
            _offer_again(outcome.done)
        _bring_back(dismissed)
        outcome.done += dismissed
        if outcome.done:
            save_states(outcome.done)
    return outcome


def _offer_again(undone: list[Recommendation]) -> None:
    """Whoever accepted all by mistake can then choose. Copies go on the list, so the record keeps both."""
    run = latest_run()
    copies = [copy(each) for each in undone if run and each.run_id == run.pk]
    for each in copies:
        each.pk = None
        each.written = []
    _bring_back(copies)
    Recommendation.objects.bulk_create(copies, batch_size=500)


def _bring_back(recommendations: list[Recommendation]) -> None:
    """One of an earlier list is only free to be recommended again."""
    run = latest_run()
    for each in recommendations:
        each.state = State.OPEN if run and each.run_id == run.pk else State.LAPSED
        each.decision = None
        each.turned_down_on = None


def _restore(hotel: LockedHotel, accepted: list[Recommendation], outcome: Outcome, user: User) -> None:
    nights = span_of(accepted)
    calendar = RateCalendar(nights.first, nights.last, hotel.currency)
    in_force = Recommendation.objects.filter(state=State.ACCEPTED, night__range=(nights.first, nights.last))
    rows = in_force.order_by("id").values_list("night", "room_type", "kind", "id")
    latest = {(night, type_id, kind): pk for night, type_id, kind, pk in rows}
    edits = CellEdits(calendar)
    for each in accepted:
        key = (each.room_type_id, each.night)
        written = [Written.read(stored) for stored in each.written]
        untouched = [cell for cell in written if _is_as_written(calendar.cell(cell.plan_id, *key), cell)]
        if not untouched or latest[each.night, each.room_type_id, each.kind] != each.pk:
            outcome.left[each.pk] = Obstacle.CHANGED
            continue
        for cell in untouched:
            # The season grid may have moved the list price since. What was at the list goes back to it.
            listed = calendar.cell(cell.plan_id, *key).list_price or cell.listed
            edits.set(
                cell.plan_id, *key, listed if cell.before == cell.listed else cell.before, listed=listed
            )
        each.state = State.UNDONE
        each.turned_down_on = hotel.business_date
        outcome.done.append(each)
        outcome.cells_kept += len(written) - len(untouched)
    if outcome.done:
        edits.save(hotel, RateChange(user=user, source=RateChange.Source.UNDONE))
        audit.record(whole_calendar(), RecommendationsUndone(len(outcome.done), outcome.nights), user=user)


def _is_as_written(cell: Cell, written: Written) -> bool:
    """Whatever a person enters takes the list value away, even if it is the same number."""
    if written.plan_id:
        is_recommended = cell.list_price == written.listed or cell.list_price not in (None, cell.price)
        return cell.price == written.after and is_recommended
    fits_maximum = not 0 < cell.max_stay < written.before
    return fits_maximum and (cell.min_stay, cell.list_min_stay) == (int(written.after), int(written.listed))
