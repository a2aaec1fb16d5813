"""What a party pays: children by their age bands, and a rate per person or per room."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from reservations.catalogue import Catalogue
from reservations.models import ChildBand, RatePlan

# Up to which age, and the percentage paid or the fixed amount. The youngest come first.
AgeBands = tuple[tuple[int, Decimal], ...]


class Payer(NamedTuple):
    """One guest on one night. The defaults are an adult's."""

    share: Decimal = Decimal(1)
    # For lodging and the included board, in place of that share. Further board still goes by the share.
    amount: Decimal | None = None

    def pays(self, adults_price: Decimal) -> Decimal:
        return adults_price * self.share if self.amount is None else self.amount


def bands_of(plan: RatePlan | None, catalogue: Catalogue) -> list[ChildBand]:
    """The plan's own, or else its parent's, or else those for all plans."""
    owners = [plan.pk, plan.parent_id, None] if plan else [None]
    for owner in owners:
        if bands := [band for band in catalogue.bands if band.plan_id == owner]:
            return bands
    return []


def payer_in_bands(age: int, percents: AgeBands, amounts: AgeBands) -> Payer:
    """A child above the last band pays as an adult."""
    for up_to_age, percent in percents:
        if age <= up_to_age:
            return Payer(percent / 100, dict(amounts).get(up_to_age))
    return Payer()


def total_share(payers: Sequence[Payer]) -> Decimal:
    return sum((payer.share for payer in payers), Decimal(0))


def price_for_party(
    rate: Decimal, payers: Sequence[Payer], *, per_person: bool, included_guests: int, extra_guest: Decimal
) -> Decimal:
    """A rate per room covers the included guests: the adults, and then the dearest children."""
    if per_person:
        return sum((payer.pays(rate) for payer in payers), Decimal(0))
    further = sorted(payers, key=lambda payer: (payer == Payer(), payer.pays(extra_guest)), reverse=True)
    return rate + sum(payer.pays(extra_guest) for payer in further[included_guests:])
