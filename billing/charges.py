"""What staff post, reverse and allow by hand."""

from collections.abc import Collection, Sequence
from decimal import Decimal

from billing.allowances import percent_off, total_off
from billing.corrections import (
    Charge,
    chosen_lines,
    like,
    post_corrections,
    reversal_of,
    take_back,
    with_allowances,
)
from billing.folios import standing_lines
from billing.invoices.document import tax_rows
from billing.ledger import Ledger, open_ledger
from billing.models import Folio, Item, Kind, Line
from reservations.catalogue import catalogue_of
from reservations.models import ChargeKind, Stay
from reservations.pricing.quote import ZERO, Tax
from reservations.pricing.taxes import tax_on
from resort_core.dates import short
from resort_core.models import User
from resort_core.money import round_money, smallest_unit
from resort_core.refusals import Refusal
from resort_core.roles import Right
from resort_core.text import plural

# What can be posted by hand, and the tax rate that it takes.
OUTLETS: dict[str, str | None] = {
    Kind.RESTAURANT: ChargeKind.BOARD,
    Kind.DRINKS: ChargeKind.DRINKS,
    Kind.SPA: ChargeKind.SPA,
    Kind.OTHER: ChargeKind.OTHER,
    Kind.BOARD: ChargeKind.BOARD,
    Kind.LODGING: ChargeKind.LODGING,
    Kind.CITY_TAX: None,
}


def post_charge(
    *,
    folio: Folio,
    kind: str,
    price: Decimal,
    user: User | None,
    text: str = "",
    quantity: int = 1,
    stay: Stay | None = None,
) -> Line:
    with open_ledger(user) as ledger:
        line = outlet_line(ledger, folio, kind, price, text=text, quantity=quantity, stay=stay)
        ledger.post([line])
        ledger.log(folio, f"posted {ledger.money(line.amount)} for {str(line).lower()}")
    return line


def outlet_line(
    ledger: Ledger, folio: Folio, kind: str, price: Decimal, *, text: str, quantity: int, stay: Stay | None
) -> Line:
    if price <= 0 or quantity < 1:
        raise Refusal("A charge is above zero. To lower a bill, give a discount on a line.", field="price")
    taxed_as = OUTLETS[kind]
    tax = tax_on(catalogue_of(ledger.hotel), taxed_as, ledger.today) if taxed_as else Tax()
    return Line(
        folio=folio,
        stay=stay,
        room_type_id=stay.taken_type_id if stay else None,
        kind=kind,
        item=Item.BY_HAND,
        text=text,
        date=ledger.today,
        quantity=quantity,
        amount=price * quantity,
        tax_percent=tax.percent,
        tax_included=tax.is_included,
    )


def reverse_lines(*, folio: Folio, line_ids: Collection[int], reason: str, user: User | None) -> None:
    """Also how a fee is waived after it was charged."""
    with open_ledger(user) as ledger:
        require_reason(reason)
        lines = chosen_lines(folio, line_ids)
        charges = with_allowances(lines)
        if any(_is_booked_price(charge.line) for charge in charges):
            _require_authority(ledger, "Reversing what was booked needs a manager. Or change the stay.")
        take_back(ledger, charges, reason)
        gone = {charge.line.pk for charge in charges}
        lone = [line for line in lines if line.reduces_id and line.reduces_id not in gone]
        post_corrections(ledger, ((line, reversal_of(line)) for line in lone), reason)
        amount = sum((charge.value for charge in charges), ZERO) + sum(line.amount for line in lone)
        ledger.log(folio, f"reversed {plural(len(lines), 'line')}, {ledger.money(amount)}")


def give_allowance(
    *,
    folio: Folio,
    line_ids: Collection[int],
    reason: str,
    user: User | None,
    amount: Decimal | None = None,
    percent: Decimal | None = None,
) -> None:
    """A percentage, or the amount that the payer saves, tax included."""
    with open_ledger(user) as ledger:
        require_reason(reason)
        charges = with_allowances(chosen_lines(folio, line_ids))
        if amount is not None and percent is None:
            taxes = tax_rows(standing_lines().filter(folio=folio, invoice=None), ledger.currency)
            allowances = total_off(ledger, charges, amount, taxes)
        elif percent is not None and amount is None:
            allowances = percent_off(ledger, charges, percent)
        else:
            raise Refusal("Give either a percentage or an amount.", field="amount")
        _check_limit(ledger, charges, allowances)
        post_corrections(ledger, allowances, reason)
        ledger.log(folio, f"allowed {ledger.money(-sum((line.amount for _, line in allowances), ZERO))}")


def exempt_from_city_tax(
    *, folio: Folio, line_ids: Collection[int], guests: int, reason: str, user: User | None
) -> None:
    """That many of those who pay it, on each of those nights."""
    with open_ledger(user) as ledger:
        require_reason(reason)
        exemptions = []
        for charge in with_allowances(chosen_lines(folio, line_ids)):
            line = charge.line
            posting = charge.line.posting
            if line.kind != Kind.CITY_TAX or not posting:
                raise Refusal("Tick only the city tax that was posted with the nights.")
            amount = round_money(posting.amount * guests / max(posting.guests, 1), ledger.currency)
            if not 0 < amount <= charge.value:
                raise Refusal(f"Not that many guests pay it on {short(line.date)}.", field="guests")
            exemptions.append((line, like(line, amount=-amount, quantity=0, reduces_id=line.pk)))
        post_corrections(ledger, exemptions, reason)
        ledger.log(
            folio, f"{plural(guests, 'guest')} exempt from city tax for {plural(len(exemptions), 'night')}"
        )


def require_reason(reason: str) -> None:
    if not reason.strip():
        raise Refusal("Say why.", field="reason")


def _is_booked_price(line: Line) -> bool:
    return line.posting_id is not None and not line.is_fee and line.kind != Kind.CITY_TAX


def _require_authority(ledger: Ledger, otherwise: str) -> None:
    if not ledger.may(Right.GIVE_ANY_DISCOUNT, Right.GIVE_REFUNDS):
        raise Refusal(otherwise)


def _check_limit(ledger: Ledger, charges: Sequence[Charge], allowances: list[tuple[Line, Line]]) -> None:
    """Discounts do not pile up: the stay's own and earlier allowances count towards the desk's limit."""
    limit = ledger.hotel.discount_limit
    added = {line.pk: new.amount for line, new in allowances}
    # Fees can be waived whole, so they have no limit.
    for charge in (charge for charge in charges if charge.line.pk in added and not charge.line.is_fee):
        line = charge.line
        stay = charge.line.stay
        left = Decimal(limit)
        if stay and line.item in (Item.LODGING, Item.DAY_USE, Item.BOARD):
            left = ZERO if stay.nightly_price is not None else left - stay.discount
        # Sharing out may put one more cent on a line.
        slack = smallest_unit(ledger.currency) if len(added) > 1 and left > 0 else ZERO
        if (
            line.amount - charge.value - added[line.pk]
            > round_money(line.amount * left / 100, ledger.currency) + slack
        ):
            _require_authority(ledger, f"More than {limit}% off in all needs a manager.")
