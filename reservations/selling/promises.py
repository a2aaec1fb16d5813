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
from reservations.pricing.quote import PricedExtra, PricedNight, Quote
from reservations.pricing.taxes import under_the_law
from reservations.pricing.terms import Terms
from reservations.pricing.wish import Wish
from reservations.selling.seller import Proposal, Seller
from resort.core.errors import Refusal
from resort.core.models import Property


def freeze(proposal: Proposal, today: date) -> Any:
    stored = {
        "on": today,
        "wish": asdict(proposal.wish),
        "nights": [[*night[:5], night.taxes] for night in proposal.quote.nights],
        "extras": [extra.to_json() for extra in proposal.quote.extras],
        "terms": proposal.terms.to_json(),
        "conditions": proposal.conditions.to_json(),
    }
    return json.loads(json.dumps(stored, default=str))


def thaw(stored: dict[str, Any], house: Property) -> Proposal:
    """The taxes are today's, and the time to pay a deposit runs from today."""

    def decimal(text: str | None) -> Any:
        return None if text is None else Decimal(text)

    values = dict(stored["wish"])
    values |= {name: date.fromisoformat(values[name]) for name in ("arrival", "departure")}
    values |= {name: tuple(values[name]) for name in ("child_ages", "extra_ids")}
    values |= {name: decimal(values.get(name)) for name in ("discount", "nightly_price", "agreed_total")}
    wish = Wish(**values)
    nights = [
        PricedNight(date.fromisoformat(day), *map(decimal, amounts)).taxed(taxes)
        for day, *amounts, taxes in stored["nights"]
    ]
    quote = Quote(nights, list(map(PricedExtra.from_json, stored["extras"])), wish.guests, house.currency)
    quote = under_the_law(quote, wish, catalogue_of(house))
    terms, waited = Terms(**stored["terms"]), house.business_date - date.fromisoformat(stored["on"])
    if terms.deposit_due:
        terms = replace(terms, deposit_due=(date.fromisoformat(terms.deposit_due) + waited).isoformat())
    return Proposal(wish, quote, terms, Conditions.from_json(stored["conditions"]), [])


def require_rooms(house: Property, promised: Sequence[Proposal], besides: Sequence[Stay] = ()) -> None:
    """Only that they are free: restrictions were judged when the promise was made."""
    wishes, catalogue = [proposal.wish for proposal in promised], catalogue_of(house)
    first = min(wish.arrival for wish in wishes)
    if first < house.business_date or any(
        w.room_type_id not in catalogue.types or w.plan_id not in catalogue.plans for w in wishes
    ):
        raise Refusal("This can no longer be booked.")
    seller = Seller(house, Reservation(), first, max(wish.departure for wish in wishes), None)
    seller.availability.give_back(besides)
    for wish in wishes:
        for lack in seller.lack_of_rooms(wish):
            raise Refusal(lack)
        seller.take(wish)
