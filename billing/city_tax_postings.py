"""What a posted night records about its city tax, and how that tax is posted again at another amount.

A night's lodging and its city tax both keep the `CityTaxCount` that they were posted with. Guests whom staff
exempt on the bill afterwards are allowances on the tax, each for that share of those who pay.
"""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

from billing.correction_lines import Charge, Share, post_shares
from billing.ledger import Ledger
from billing.models import Item, Line, Posting
from reservations.pricing.city_tax import CityTaxCount, reason_row
from reservations.pricing.quote import ZERO
from resort_core.money import round_money, share_out


def count_of(posting: Posting) -> CityTaxCount | None:
    """None for a night that was posted without one."""
    return CityTaxCount.read(posting.city_tax_count) if posting.city_tax_count else None


def note_count(posting: Posting | None, count: CityTaxCount) -> None:
    """It is not saved."""
    assert posting is not None
    posting.city_tax_count = count.stored
    posting.guests = count.payers if posting.item == Item.CITY_TAX else count.guests


def save_count(posting: Posting, count: CityTaxCount) -> None:
    if count != count_of(posting):
        note_count(posting, count)
        posting.save(update_fields=["city_tax_count", "guests"])


def keep_count(posted: Posting, promised: Line) -> None:
    """The amount stands, but the people or their reasons may be others."""
    if promised.posting and (count := count_of(promised.posting)):
        save_count(posted, count)


def guests_in(amount: Decimal, posting: Posting) -> Decimal:
    """For how many of those who pay that part of a night's city tax stands. It is not rounded."""
    guests: Decimal = amount * posting.guests / posting.amount
    return guests


def amount_for(guests: Decimal | int, posting: Posting, currency: str) -> Decimal:
    """The part of a night's city tax that so many pay. The levy is shared, and not its VAT's odd cent."""
    levy = posting.tax.rounded_net(posting.amount, currency)
    return posting.tax.charged_for(round_money(levy * guests / max(posting.guests, 1), currency), currency)


def post_city_tax_again(ledger: Ledger, new: Line, old: Posting, charges: list[Charge]) -> None:
    """Each payer keeps their share, and as many guests stay exempt on the bill as were.

    Somebody who was exempted on the bill and is exempt in person by now is not exempted twice.
    """
    posting = new.posting
    assert posting is not None
    posting.save()
    kept = _exemptions_kept(old, posting, (line for charge in charges for line in charge.allowances))
    reversed_part = old.amount - sum(charge.line.amount for charge in charges)
    weights = [
        charge.line.amount + sum(line.amount * (1 - kept[line.exemption_id]) for line in charge.allowances)
        for charge in charges
    ]
    if not any(weights) and not reversed_part:
        weights = [charge.line.amount for charge in charges]
    *amounts, _ = share_out(new.amount, [*weights, reversed_part], ledger.currency)
    shares = []
    for charge, amount in zip(charges, amounts, strict=True):
        allowances: list[Decimal] = []
        for line in charge.allowances:
            guests = guests_in(-line.amount, old) * kept[line.exemption_id]
            left = amount + sum(allowances, ZERO)
            allowances.append(-min(amount_for(_evened(guests), posting, ledger.currency), left))
        if amount:
            shares.append(Share(charge, charge.line.folio, amount, allowances))
    taxes = {"tax_percent": new.tax_percent, "tax_included": new.tax_included}
    post_shares(ledger, shares, new, posting_id=posting.pk, room_type_id=new.room_type_id, **taxes)


def _evened(guests: Decimal) -> Decimal:
    """An odd cent makes no part of a guest, but a split bill does."""
    whole = Decimal(round(guests))
    return whole if abs(guests - whole) < Decimal("0.05") else guests


def _exemptions_kept(old: Posting, new: Posting, allowances: Iterable[Line]) -> dict[int | None, Decimal]:
    """By reason, which part of what was exempted on the bill is still needed: from 0 to 1.

    Whoever is newly exempt for the same reason is taken to be the same person. So is anybody who pays no
    longer, where the bill gives no reason from the list.
    """
    amounts: dict[int | None, Decimal] = {}
    for line in allowances:
        amounts[line.exemption_id] = amounts.get(line.exemption_id, ZERO) - line.amount
    newly_exempt = _rows(new) - _rows(old)
    fewer_payers = max(old.guests - new.guests, 0)
    kept = {}
    # Those with a reason come first.
    for exemption_id in sorted(amounts, key=lambda pk: pk is None):
        exempted = max(round(guests_in(amounts[exemption_id], old)), 1)
        in_person = newly_exempt[reason_row(exemption_id)] if exemption_id else fewer_payers
        twice = min(exempted, in_person, fewer_payers)
        fewer_payers -= twice
        kept[exemption_id] = 1 - Decimal(twice) / exempted
    return kept


def _rows(posting: Posting) -> Counter[str]:
    count = count_of(posting)
    return Counter(count.rows if count else {})
