"""Which rate plans anybody can book, which of them are on the booking site, and the default plan."""

from collections.abc import Iterable

from reservations.models import RatePlan


def public_plans(plans: Iterable[RatePlan]) -> list[RatePlan]:
    """On sale and contracted with nobody."""
    return [plan for plan in plans if plan.is_active and not plan.company_id]


def online_plans(plans: Iterable[RatePlan]) -> list[RatePlan]:
    return [plan for plan in public_plans(plans) if plan.is_online]


def default_plan(plans: Iterable[RatePlan]) -> RatePlan | None:
    """The plan to take where nobody has chosen one. `plans` are in the order in which they were set up."""
    return next(iter(public_plans(plans)), None)
