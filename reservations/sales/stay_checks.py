"""What cannot be sold by anybody. Each refusal names its field."""

from collections.abc import Collection
from datetime import date

from reservations.catalogue import Catalogue
from reservations.models import Promotion, RatePlan
from reservations.pricing.conditions import Promoted
from reservations.pricing.stay_request import StayRequest
from resort_core.refusals import Refusal
from resort_core.wording import Plural

MAX_NIGHTS = 365
MAX_DAYS_AHEAD = 3 * 366


def check_dates(arrival: date, departure: date, today: date, before: StayRequest | None = None) -> None:
    """Dates that a stay has already are not questioned."""
    if departure < arrival:
        raise Refusal("departure_before_arrival", "The departure is before the arrival.", field="departure")
    if not before or arrival != before.arrival:
        if arrival < today:
            raise Refusal(
                "arrival_before_business_date",
                "The arrival is before the business date, {today}.",
                today=today,
                field="arrival",
            )
        if (arrival - today).days > MAX_DAYS_AHEAD:
            raise Refusal("arrival_too_far", "The arrival is more than three years away.", field="arrival")
    longest = max(MAX_NIGHTS, len(before.nights)) if before else MAX_NIGHTS
    if (departure - arrival).days > longest:
        raise Refusal(
            "stay_too_long", "A stay has at most {most} nights.", most=MAX_NIGHTS, field="departure"
        )
    if before and departure != before.departure and departure < today:
        raise Refusal(
            "departure_before_business_date",
            "The departure is before the business date, {today}.",
            today=today,
            field="departure",
        )


def check_party(stay_request: StayRequest, catalogue: Catalogue, before: StayRequest | None) -> None:
    if before and (stay_request.party, stay_request.taken_type_id) == (before.party, before.taken_type_id):
        return
    kind = catalogue.types[stay_request.taken_type_id]
    if stay_request.adults < 1:
        raise Refusal("room_without_adult", "A room needs at least one adult.", field="adults")
    if stay_request.adults > kind.max_adults:
        raise Refusal(
            "too_many_adults_for_type",
            Plural("{room_type} takes at most {count} adult.", "{room_type} takes at most {count} adults."),
            room_type=kind,
            count=kind.max_adults,
            field="adults",
        )
    if stay_request.guests > kind.max_guests:
        raise Refusal(
            "too_many_guests_for_type",
            Plural("{room_type} takes at most {count} guest.", "{room_type} takes at most {count} guests."),
            room_type=kind,
            count=kind.max_guests,
            field="child_ages",
        )


def check_products(
    stay_request: StayRequest, catalogue: Catalogue, companies: set[int], before: StayRequest | None
) -> None:
    """What a stay has already may have gone off sale since."""
    plan = catalogue.plan(stay_request.plan_id)
    is_new_plan = not before or before.plan_id != stay_request.plan_id
    is_new_board = not before or before.board != stay_request.board
    if plan and is_new_plan:
        if not plan.is_active:
            raise Refusal("plan_off_sale", "{plan} is no longer on sale.", plan=plan, field="plan")
        check_contract(plan, companies)
    if stay_request.board and (is_new_plan or is_new_board):
        _check_board(stay_request.board, plan, catalogue)
    had_extras = before.extra_ids if before else ()
    for pk in set(stay_request.extra_ids).difference(had_extras):
        if pk not in catalogue.extras or not catalogue.extras[pk].is_active:
            raise Refusal("extra_off_sale", "One of the extras is no longer on sale.", field="extras")
    if not 0 <= stay_request.discount <= 100:
        raise Refusal("discount_out_of_range", "A discount is from 0 to 100 percent.", field="discount")
    if stay_request.nightly_price is not None and stay_request.nightly_price < 0:
        raise Refusal("own_price_negative", "A price cannot be negative.", field="nightly_price")


def _check_board(code: str, plan: RatePlan | None, catalogue: Catalogue) -> None:
    board = catalogue.boards.get(code)
    if not board or not board.is_active:
        name = catalogue.board_name(code)
        raise Refusal("board_off_sale", "{board} is not on sale.", board=name, field="board")
    included = catalogue.included_board(plan) if plan else None
    if included and board.price < included.price:
        raise Refusal(
            "board_below_included", "{plan} includes {board}.", plan=plan, board=included, field="board"
        )


def check_contract(plan: RatePlan | None, companies: Collection[int | None]) -> None:
    if plan and plan.company_id and plan.company_id not in companies:
        raise Refusal(
            "plan_needs_its_company",
            "{plan} is contracted with {company}, who must be on the reservation.",
            plan=plan,
            company=plan.company,
            field="plan",
        )


def check_promotion(
    stay_request: StayRequest, catalogue: Catalogue, today: date, before: StayRequest | None
) -> None:
    code = stay_request.promotion
    has_it_already = (
        before and before.promotion.casefold() == code.casefold() and before.plan_id == stay_request.plan_id
    )
    if not code or has_it_already:
        return
    promotion = catalogue.promotions.get(code.casefold())
    if not promotion or not promotion.is_active:
        raise Refusal("promotion_unknown", "The code {code} is not known.", code=code, field="promotion")
    if promotion.book_by and today > promotion.book_by:
        raise Refusal(
            "promotion_booked_too_late",
            "The code {code} had to be booked by {day}.",
            code=code,
            day=promotion.book_by,
            field="promotion",
        )
    if not _is_for_plan(promotion, catalogue.plan(stay_request.plan_id)):
        raise Refusal(
            "promotion_not_for_plan",
            "The code {code} does not apply to this rate plan.",
            code=code,
            field="promotion",
        )
    if len(stay_request.priced_days) < promotion.min_stay:
        raise Refusal(
            "promotion_needs_longer_stay",
            Plural(
                "The code {code} needs at least {count} night.",
                "The code {code} needs at least {count:,} nights.",
            ),
            code=code,
            count=promotion.min_stay,
            field="promotion",
        )
    promoted = Promoted.of(promotion)
    if not any(promoted.applies(stay_request, day) for day in stay_request.priced_days):
        raise Refusal(
            "promotion_not_for_nights",
            "The code {code} does not apply to these nights.",
            code=code,
            field="promotion",
        )


def _is_for_plan(promotion: Promotion, plan: RatePlan | None) -> bool:
    """A code without a plan is for all that are not contracted."""
    if plan is None:
        return False
    return promotion.plan_id == plan.pk if promotion.plan_id else not plan.company_id
