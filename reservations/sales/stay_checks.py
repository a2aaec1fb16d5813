"""What cannot be sold by anybody. Each refusal names its field."""

from collections.abc import Collection
from datetime import date

from reservations.catalogue import Catalogue
from reservations.models import RatePlan
from reservations.pricing.conditions import Promoted
from reservations.pricing.stay_request import StayRequest
from resort_core.dates import short
from resort_core.refusals import Refusal
from resort_core.text import plural

MAX_NIGHTS = 365
MAX_DAYS_AHEAD = 3 * 366


def check_dates(arrival: date, departure: date, today: date, before: StayRequest | None = None) -> None:
    """Dates that a stay has already are not questioned."""
    if departure < arrival:
        raise Refusal("The departure is before the arrival.", field="departure")
    if not before or arrival != before.arrival:
        if arrival < today:
            raise Refusal(f"The arrival is before the business date, {short(today)}.", field="arrival")
        if (arrival - today).days > MAX_DAYS_AHEAD:
            raise Refusal("The arrival is more than three years away.", field="arrival")
    if (departure - arrival).days > max(MAX_NIGHTS, len(before.nights) if before else 0):
        raise Refusal(f"A stay has at most {MAX_NIGHTS} nights.", field="departure")
    if before and departure != before.departure and departure < today:
        raise Refusal(f"The departure is before the business date, {short(today)}.", field="departure")


def check_party(stay_request: StayRequest, catalogue: Catalogue, before: StayRequest | None) -> None:
    if before and (stay_request.party, stay_request.taken_type_id) == (before.party, before.taken_type_id):
        return
    kind = catalogue.types[stay_request.taken_type_id]
    if stay_request.adults < 1:
        raise Refusal("A room needs at least one adult.", field="adults")
    if stay_request.adults > kind.max_adults:
        raise Refusal(f"{kind} takes at most {plural(kind.max_adults, 'adult')}.", field="adults")
    if stay_request.guests > kind.max_guests:
        raise Refusal(f"{kind} takes at most {plural(kind.max_guests, 'guest')}.", field="child_ages")


def check_products(
    stay_request: StayRequest, catalogue: Catalogue, companies: set[int], before: StayRequest | None
) -> None:
    """What a stay has already may have gone off sale since."""
    plan = catalogue.plans[stay_request.plan_id] if stay_request.plan_id else None
    is_new_plan = not before or before.plan_id != stay_request.plan_id
    if plan and is_new_plan:
        if not plan.is_active:
            raise Refusal(f"{plan} is no longer on sale.", field="plan")
        check_contract(plan, companies)
    if stay_request.board and (is_new_plan or (before and before.board != stay_request.board)):
        board = catalogue.boards.get(stay_request.board)
        included = catalogue.included_board(plan) if plan else None
        if not board or not board.is_active:
            raise Refusal(f"{catalogue.board_name(stay_request.board)} is not on sale.", field="board")
        if included and board.price < included.price:
            raise Refusal(f"{plan} includes {included}.", field="board")
    for pk in set(stay_request.extra_ids) - set(before.extra_ids if before else ()):
        if pk not in catalogue.extras or not catalogue.extras[pk].is_active:
            raise Refusal("One of the extras is no longer on sale.", field="extras")
    if not 0 <= stay_request.discount <= 100:
        raise Refusal("A discount is from 0 to 100 percent.", field="discount")
    if stay_request.nightly_price is not None and stay_request.nightly_price < 0:
        raise Refusal("A price cannot be negative.", field="nightly_price")


def check_contract(plan: RatePlan | None, companies: Collection[int | None]) -> None:
    if plan and plan.company_id and plan.company_id not in companies:
        raise Refusal(
            f"{plan} is contracted with {plan.company}, who must be on the reservation.", field="plan"
        )


def check_promotion(
    stay_request: StayRequest, catalogue: Catalogue, today: date, before: StayRequest | None
) -> None:
    is_kept = before and (before.promotion.casefold(), before.plan_id) == (
        stay_request.promotion.casefold(),
        stay_request.plan_id,
    )
    if not stay_request.promotion or is_kept:
        return
    promotion = catalogue.promotions.get(stay_request.promotion.casefold())
    plan = catalogue.plans[stay_request.plan_id] if stay_request.plan_id else None
    if not promotion or not promotion.is_active:
        cause = "is not known"
    elif promotion.book_by and today > promotion.book_by:
        cause = f"had to be booked by {short(promotion.book_by)}"
    elif not plan or (promotion.plan_id != plan.pk if promotion.plan_id else plan.company_id):
        cause = "does not apply to this rate plan"
    elif len(stay_request.priced_days) < promotion.min_stay:
        cause = f"needs at least {plural(promotion.min_stay, 'night')}"
    elif not any(Promoted.of(promotion).applies(stay_request, day) for day in stay_request.priced_days):
        cause = "does not apply to these nights"
    else:
        return
    raise Refusal(f"The code {stay_request.promotion} {cause}.", field="promotion")
