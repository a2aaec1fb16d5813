"""A plan that is contracted with a company or agent is sold only with them on the reservation."""

from collections.abc import Collection

from reservations.models import RatePlan
from resort_core.refusals import Refusal


def check_contract(plan: RatePlan | None, companies: Collection[int | None]) -> None:
    if plan and plan.company_id and plan.company_id not in companies:
        raise Refusal(
            "plan_needs_its_company",
            "{plan} is contracted with {company}, who must be on the reservation.",
            plan=plan,
            company=plan.company,
            field="plan",
        )
