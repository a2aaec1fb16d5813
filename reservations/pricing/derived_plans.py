"""Derived plans: the price, supplements and board that one takes from its parent, and who can be a parent."""

from decimal import Decimal

from reservations.catalogue import Catalogue
from reservations.models import Board, RatePlan
from resort_core.money import round_money
from resort_core.refusals import Refusal

_TAKEN_FROM_PARENT = ("per_person", "single_supplement", "included_guests", "extra_guest")


def derived_rate(plan: RatePlan, parents_rate: Decimal, currency: str) -> Decimal:
    """The plan applies its percentage, and then its amount."""
    rate = parents_rate * (100 + plan.adjust_percent) / 100 + plan.adjust_amount
    return round_money(max(rate, Decimal(0)), currency)


def base_plan(plan: RatePlan, catalogue: Catalogue) -> RatePlan:
    """The one whose prices and supplements it has: its parent, or else itself."""
    return catalogue.plans[plan.parent_id] if plan.parent_id else plan


def included_board(plan: RatePlan, catalogue: Catalogue) -> Board | None:
    """Its own, or else its parent's."""
    return plan.included_board or base_plan(plan, catalogue).included_board


def check_derivation(plan: RatePlan) -> None:
    """A plan has prices of its own, or is derived from one that has."""
    parent = plan.parent
    if parent is None:
        if plan.adjust_percent or plan.adjust_amount:
            raise Refusal(
                "difference_without_parent", "A difference needs a plan to be derived from.", field="parent"
            )
        return
    if parent.parent_id or parent.pk == plan.pk:
        raise Refusal(
            "parent_plan_is_derived", "Derive it from a plan that has prices of its own.", field="parent"
        )
    if plan.pk and RatePlan.objects.filter(parent=plan).exists():
        raise Refusal("plan_has_derived_plans", "Other plans are derived from this one.", field="parent")
    blank = RatePlan()
    for name in _TAKEN_FROM_PARENT:
        if getattr(plan, name) not in (getattr(blank, name), getattr(parent, name)):
            raise Refusal(
                "taken_from_parent_plan",
                "A derived plan takes this from the plan that it is derived from.",
                field=name,
            )
