"""What staff post and reverse by hand."""

from collections.abc import Collection
from decimal import Decimal

from billing.audit_events import ChargePosted, LinesReversed
from billing.corrections import (
    chosen_lines,
    post_corrections,
    require_reason,
    reversal_of,
    take_back,
    value_of,
    with_allowances,
)
from billing.discounts import may_discount_freely
from billing.ledger import Ledger, open_ledger
from billing.models import Folio, Item, Line, LineKind
from reservations.catalogue import catalogue_of
from reservations.models import ChargeKind, Extra, Stay
from reservations.pricing.tax_rounding import Tax
from reservations.pricing.taxes import tax_on
from resort_core.models import User
from resort_core.refusals import Refusal

# What can be posted by hand, and the tax rate that it takes.
OUTLETS: dict[str, str | None] = {
    LineKind.RESTAURANT: ChargeKind.BOARD,
    LineKind.DRINKS: ChargeKind.DRINKS,
    LineKind.SPA: ChargeKind.SPA,
    LineKind.OTHER: ChargeKind.OTHER,
    LineKind.BOARD: ChargeKind.BOARD,
    LineKind.LODGING: ChargeKind.LODGING,
    LineKind.CITY_TAX: None,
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
        ledger.log(folio, ChargePosted(ledger.money(line.amount), LineKind(kind)))
    return line


def post_extra(
    *,
    folio: Folio,
    extra: Extra,
    price: Decimal | None,
    text: str,
    quantity: int,
    stay: Stay | None,
    user: User | None,
) -> Line:
    """At its listed price and under its own name, unless others are given."""
    return post_charge(
        folio=folio,
        kind=extra.kind,
        price=extra.price if price is None else price,
        text=text or extra.name,
        quantity=quantity,
        stay=stay,
        user=user,
    )


def outlet_line(
    ledger: Ledger, folio: Folio, kind: str, price: Decimal, *, text: str, quantity: int, stay: Stay | None
) -> Line:
    """At today's tax rate. Not saved yet."""
    if price <= 0 or quantity < 1:
        raise Refusal(
            "charge_not_above_zero",
            "A charge is above zero. To lower a bill, give a discount on a line.",
            field="price",
        )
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
        if any(_was_booked(charge.line) for charge in charges) and not may_discount_freely(ledger):
            raise Refusal(
                "reversal_needs_manager", "Reversing what was booked needs a manager. Or change the stay."
            )
        take_back(ledger, charges, reason)
        charge_ids = {charge.line.pk for charge in charges}
        # Those that were ticked without their charge.
        allowances = [line for line in lines if line.reduces_id and line.reduces_id not in charge_ids]
        post_corrections(ledger, [(line, reversal_of(line)) for line in allowances], reason)
        amount = value_of(charges) + sum(line.amount for line in allowances)
        ledger.log(folio, LinesReversed(len(lines), ledger.money(amount)))


def _was_booked(line: Line) -> bool:
    return line.posting_id is not None and not line.is_fee and line.kind != LineKind.CITY_TAX
