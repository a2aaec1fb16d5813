"""Derived plans: which plan can be a parent, and what is taken from it."""

from reservations.models import RatePlan
from resort_core.refusals import Refusal

_TAKEN_FROM_PARENT = ("per_person", "single_supplement", "included_guests", "extra_guest")


def check_plan(plan: RatePlan) -> None:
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
