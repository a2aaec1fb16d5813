"""A reservation has a company and an agent. A profile can be only the one that its kind says."""

from reservations.catalogue import Catalogue
from reservations.models import Company
from resort_core.refusals import Refusal

ROLES = ("company", "agent")


def companies_for(role: str, catalogue: Catalogue, had_id: int | None = None) -> list[Company]:
    """`had_id` is the one that the reservation has in this role. It may stay, although its kind changed."""
    companies = catalogue.companies.values()
    return [company for company in companies if company.role == role or company.pk == had_id]


def check_role(role: str, company_id: int | None, catalogue: Catalogue, had_id: int | None = None) -> None:
    company = catalogue.companies.get(company_id or 0)
    if company and company not in companies_for(role, catalogue, had_id):
        raise Refusal(
            "company_in_wrong_role",
            "{name} belongs under {role}.",
            name=company,
            role=company.role,
            field=role,
        )
