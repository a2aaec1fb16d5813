"""What the panel beside a selling form shows."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from django.forms import BaseForm

from reservations.catalogue import catalogue_of
from reservations.pricing.quote import totals_of
from reservations.selling.seller import Proposal
from resort.core.errors import Refusal
from resort.core.models import Property


def panel_for(proposals: Sequence[Proposal], house: Property) -> dict[str, Any]:
    types = catalogue_of(house).types
    return {
        "parts": [
            {
                "room_type": types[proposal.wish.taken_type_id],
                "wish": proposal.wish,
                "quote": proposal.quote,
                "nights_outside_block": proposal.nights_outside_block,
                "is_after_release": proposal.is_after_release,
                "terms": proposal.terms.describe(house.business_date, proposal.wish.arrival, proposal.quote),
            }
            for proposal in proposals
        ],
        "totals": totals_of((proposal.quote for proposal in proposals), house.currency),
        "broken": list(dict.fromkeys(rule for proposal in proposals for rule in proposal.broken_rules)),
    }


def panel_or_obstacle(forms: Iterable[BaseForm], price: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    for form in forms:
        for field in form:
            if field.errors:
                return {"obstacle": f"{field.label}: {field.errors[0]}"}
    try:
        return price()
    except Refusal as refusal:
        return {"obstacle": str(refusal), "needs_price": refusal.field == "nightly_price"}
