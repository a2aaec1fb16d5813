"""What a party pays: children by their age bands, and a rate per person or per room."""

from collections.abc import Sequence
from decimal import Decimal

from reservations.catalogue import Catalogue
from reservations.child_ages import age_for_pricing
from reservations.models import RatePlan
from reservations.pricing.stay_request import StayRequest

# Up to which age, and the percentage paid. The youngest come first.
AgeBands = tuple[tuple[int, Decimal], ...]


def age_bands(plan: RatePlan | None, catalogue: Catalogue) -> AgeBands:
    """The plan's own, or else its parent's, or else those for all plans."""
    owners = [plan.pk, plan.parent_id, None] if plan else [None]
    for owner in owners:
        if bands := [band for band in catalogue.bands if band.plan_id == owner]:
            return tuple((band.up_to_age, band.percent) for band in bands)
    return ()


def guest_shares(stay_request: StayRequest, bands: AgeBands) -> list[Decimal]:
    return shares_of_party(stay_request.adults, stay_request.child_ages, bands)


def shares_of_party(adults: int, child_ages: Sequence[int], bands: AgeBands) -> list[Decimal]:
    """What each guest counts for, the dearest first. An adult counts as 1."""
    children = [_share_of_child(age, bands) for age in child_ages]
    return [Decimal(1)] * adults + sorted(children, reverse=True)


def _share_of_child(age: int, bands: AgeBands) -> Decimal:
    for up_to_age, percent in bands:
        if age_for_pricing(age) <= up_to_age:
            return percent / 100
    return Decimal(1)


def price_for_party(
    rate: Decimal, shares: Sequence[Decimal], *, per_person: bool, included_guests: int, extra_guest: Decimal
) -> Decimal:
    """A rate per room covers the included guests, and the others pay their share of `extra_guest`."""
    if per_person:
        return rate * sum(shares)
    return rate + extra_guest * sum(shares[included_guests:])
