"""Accepting recommendations, by a person or by automatic mode."""

from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal

from forecasting.audit_events import RecommendationsAccepted
from forecasting.models import Decision, Recommendation, RecommendationSettings
from forecasting.recommendations.cell_edits import CellEdits, Written
from forecasting.recommendations.obstacles import Check
from forecasting.recommendations.selection import Outcome, Selection, open_ones
from reservations.catalogue import Catalogue, catalogue_of
from reservations.lock import LockedHotel, locked_hotel
from reservations.models import RateChange, RatePlan
from reservations.pricing.derived_plans import base_plan
from reservations.pricing.rate_calendar import whole_calendar
from resort_core import audit
from resort_core.bulk_writes import update_rows
from resort_core.models import User
from resort_core.money import round_money


def accept(*, chosen: Selection, user: User) -> Outcome:
    """Writes those that can still be accepted to the rate calendar, and says why it left each other one."""
    with locked_hotel() as hotel:
        return _accept(hotel, chosen, user)


def accept_automatically() -> Outcome | None:
    """The whole of the latest list. None while automatic mode is off."""
    with locked_hotel() as hotel:
        if not RecommendationSettings.current().is_automatic:
            return None
        return _accept(hotel, Selection(), None)


def plans_that_move(catalogue: Catalogue) -> list[RatePlan]:
    """Those with prices of their own from which a public plan is sold."""
    bases = {base_plan(plan, catalogue) for plan in catalogue.public_plans}
    return [plan for plan in catalogue.plans.values() if plan in bases and not plan.company_id]


def _accept(hotel: LockedHotel, chosen: Selection, user: User | None) -> Outcome:
    recommendations, left = open_ones(chosen)
    if not recommendations:
        return Outcome(left=left)
    check = Check(hotel, recommendations)
    outcome = Outcome(check.passed, left | check.obstacles)
    if not outcome.done:
        return outcome

    outcome.decision = Decision.objects.create(business_date=hotel.business_date, user=user)
    plans = plans_that_move(catalogue_of(hotel))
    edits = CellEdits(check.calendar)
    for each in outcome.done:
        is_price = each.kind == each.Kind.PRICE
        cells = list(_prices(each, check, plans, hotel.currency)) if is_price else [_min_stay(each, check)]
        for cell in cells:
            edits.set(cell.plan_id, each.room_type_id, each.night, cell.after, listed=cell.listed)
        each.state = each.State.ACCEPTED
        each.decision = outcome.decision
        each.written = [cell.stored() for cell in cells]
    source = RateChange.Source.ACCEPTED if user else RateChange.Source.AUTOMATIC
    edits.save(hotel, RateChange(user=user, source=source))

    rows = [(each.state, each.decision_id, each.written, each.pk) for each in outcome.done]
    update_rows(Recommendation, ["state", "decision_id", "written"], rows)
    event = RecommendationsAccepted(len(outcome.done), outcome.nights, is_automatic=user is None)
    audit.record(whole_calendar(), event, user=user)
    return outcome


def _min_stay(each: Recommendation, check: Check) -> Written:
    """For all plans. One that only takes an earlier recommendation back restores what people had set."""
    key = (each.room_type_id, each.night)
    cell = check.calendar.cell(None, *key)
    listed = Decimal(cell.as_listed().min_stay)
    is_longer = each.proposed > max(check.listed.binding(check.plan, *key).min_stay, 1)
    return Written(None, listed, Decimal(cell.min_stay), each.proposed if is_longer else listed)


def _prices(each: Recommendation, check: Check, plans: list[RatePlan], currency: str) -> Iterator[Written]:
    """The recommended plan's first, and then the other plans' by the same percentage."""
    assert check.plan
    key = (each.room_type_id, each.night)
    listed = check.calendar.cell(check.plan.pk, *key).list_price or each.before
    yield Written(check.plan.pk, listed, each.before, each.proposed)

    def scaled(price: Decimal, factor: Decimal) -> Decimal:
        """A round price stays round."""
        step = check.settings.bounds.rounding
        if factor == 1 or price % step:
            return round_money(price * factor, currency)
        return max((price * factor / step).to_integral_value(ROUND_HALF_UP), Decimal(1)) * step

    for plan in plans:
        cell = check.calendar.cell(plan.pk, *key)
        if plan == check.plan or not cell.price:
            continue
        own_list = cell.list_price or cell.price
        # From its list price while the two are in step, so that roundings do not add up over many changes.
        if cell.price == scaled(own_list, each.before / listed):
            price = scaled(own_list, each.proposed / listed)
        else:
            price = scaled(cell.price, each.proposed / each.before)
        if price != cell.price:
            yield Written(plan.pk, own_list, cell.price, price)
