"""A proposal that is stored to be booked later, at the price that it had."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import date
from decimal import Decimal
from typing import Any

from reservations.catalogue import catalogue_of
from reservations.models import Reservation, Stay
from reservations.pricing.conditions import Conditions
from reservations.pricing.policy_terms import Terms
from reservations.pricing.quote import PricedExtra, PricedNight, Quote
from reservations.pricing.stay_request import StayRequest
from reservations.pricing.taxes import under_the_law
from reservations.sales.seller import Proposal, Seller
from resort_core.models import Property
from resort_core.refusals import Refusal


def freeze(proposal: Proposal, today: date) -> Any:
    stored = {
        "on": today,
        "wish": asdict(proposal.stay_request),
        "nights": [[*night[:5], night.taxes] for night in proposal.quote.nights],
        "extras": [extra.to_json() for extra in proposal.quote.extras],
        "terms": proposal.terms.to_json(),
        "conditions": proposal.conditions.to_json(),
    }
    return json.loads(json.dumps(stored, default=str))


def thaw(stored: dict[str, Any], hotel: Property) -> Proposal:
    """The taxes are today's, and the time to pay a deposit runs from today."""

    def decimal(text: str | None) -> Any:
        return None if text is None else Decimal(text)

    values = dict(stored["wish"])
    values |= {name: date.fromisoformat(values[name]) for name in ("arrival", "departure")}
    values |= {name: tuple(values[name]) for name in ("child_ages", "extra_ids")}
    values |= {name: decimal(values.get(name)) for name in ("discount", "nightly_price", "agreed_total")}
    stay_request = StayRequest(**values)
    nights = [
        PricedNight(date.fromisoformat(day), *map(decimal, amounts)).taxed(taxes)
        for day, *amounts, taxes in stored["nights"]
    ]
    quote = Quote(
        nights, list(map(PricedExtra.from_json, stored["extras"])), stay_request.guests, hotel.currency
    )
    quote = under_the_law(quote, stay_request, catalogue_of(hotel))
    terms = Terms(**stored["terms"])
    waited = hotel.business_date - date.fromisoformat(stored["on"])
    if terms.deposit_due:
        terms = replace(terms, deposit_due=(date.fromisoformat(terms.deposit_due) + waited).isoformat())
    return Proposal(stay_request, quote, terms, Conditions.from_json(stored["conditions"]), [])


def require_rooms(hotel: Property, promised: Sequence[Proposal], besides: Sequence[Stay] = ()) -> None:
    """Only that they are free: restrictions were judged when the promise was made."""
    stay_requests = [proposal.stay_request for proposal in promised]
    catalogue = catalogue_of(hotel)
    first = min(stay_request.arrival for stay_request in stay_requests)
    if first < hotel.business_date or any(
        w.room_type_id not in catalogue.types or w.plan_id not in catalogue.plans for w in stay_requests
    ):
        raise Refusal("This can no longer be booked.")
    seller = Seller(
        hotel, Reservation(), first, max(stay_request.departure for stay_request in stay_requests), None
    )
    seller.availability.give_back(besides)
    for stay_request in stay_requests:
        for lack in seller.lack_of_rooms(stay_request):
            raise Refusal("promised_room_gone", "{lack}", lack=lack)
        seller.take(stay_request)
