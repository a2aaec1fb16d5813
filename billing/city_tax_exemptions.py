"""Exempting some guests of a stay from the city tax that was posted for them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from decimal import Decimal

from billing.audit_events import ExemptedFromCityTax
from billing.city_tax_postings import amount_for, count_of, guests_in
from billing.correction_lines import (
    Charge,
    allowance_on,
    chosen_lines,
    post_corrections,
    require_reason,
    value_of,
    with_allowances,
)
from billing.ledger import open_ledger
from billing.models import Folio, LineKind, Posting
from reservations.city_tax_exemptions import reasons_on_offer
from reservations.models import CityTaxExemption
from reservations.pricing.city_tax import reason_row
from resort_core.consequence_warnings import ask_first
from resort_core.models import User
from resort_core.money import share_out, smallest_unit
from resort_core.phrases import Phrase
from resort_core.refusals import Refusal

_REASON_LENGTH = 200


def exempt_from_city_tax(
    *,
    folio: Folio,
    line_ids: Collection[int],
    guests: int,
    user: User | None,
    exemption_id: int | None = None,
    reason: str = "",
    accepted: str | None = None,
) -> None:
    """That many of those who pay it, on each of those nights.

    A hotel that has a list of reasons gives one as `exemption_id`, and `reason` is then only a note.
    """
    with open_ledger(user) as ledger:
        exemption = _chosen(exemption_id, reasons_on_offer(ledger.hotel))
        if exemption:
            reason = ": ".join(filter(None, (exemption.name, reason)))[:_REASON_LENGTH]
        require_reason(reason)
        nights = _by_night(with_allowances(chosen_lines(folio, line_ids)))
        exemptions = []
        for posting, charges in nights.items():
            amount = _amount_off(guests, posting, value_of(charges), ledger.currency)
            shares = share_out(amount, [charge.value for charge in charges], ledger.currency)
            exemptions += [
                (charge.line, allowance_on(charge.line, -share, exemption_id=exemption_id))
                for charge, share in zip(charges, shares, strict=True)
                if share
            ]
        if exemption and any(_has_exempt_person(posting, exemption) for posting in nights):
            further = Phrase(
                "Somebody in this room is exempt as “{name}” already, and is not in these lines. "
                "This exempts further guests.",
                name=exemption.name,
            )
            ask_first([further], accepted=accepted)
        post_corrections(ledger, exemptions, reason)
        ledger.log(folio, ExemptedFromCityTax(guests=guests, nights=len(nights)))


def _chosen(exemption_id: int | None, offered: list[CityTaxExemption]) -> CityTaxExemption | None:
    chosen = next((exemption for exemption in offered if exemption.pk == exemption_id), None)
    if chosen is None and (offered or exemption_id):
        raise Refusal("exemption_needs_reason", "Choose a reason from the list.", field="exemption_id")
    return chosen


def _by_night(charges: Iterable[Charge]) -> dict[Posting, list[Charge]]:
    """A night that was split can have several lines on one folio."""
    nights = defaultdict(list)
    for charge in charges:
        if charge.line.kind != LineKind.CITY_TAX or not charge.line.posting:
            raise Refusal(
                "exemption_not_on_city_tax", "Tick only the city tax that was posted with the nights."
            )
        nights[charge.line.posting].append(charge)
    return nights


def _amount_off(guests: int, posting: Posting, left: Decimal, currency: str) -> Decimal:
    amount = amount_for(guests, posting, currency)
    odd_cents = smallest_unit(currency) * posting.guests
    if round(guests_in(left, posting)) == guests and abs(left - amount) <= odd_cents:
        # The last who pay take what rounding has left.
        amount = left
    if not 0 < amount <= left:
        raise Refusal(
            "too_many_exempted", "Not that many guests pay it on {night}.", night=posting.date, field="guests"
        )
    return amount


def _has_exempt_person(posting: Posting, exemption: CityTaxExemption) -> bool:
    count = count_of(posting)
    return bool(count and reason_row(exemption.pk) in count.rows)
