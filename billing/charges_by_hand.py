"""What staff post by hand: a meal, a drink, a treatment or an extra."""

from decimal import Decimal

from billing.audit_events import ChargePosted
from billing.ledger import Ledger, open_ledger
from billing.models import Folio, Item, Line, LineKind
from reservations.catalogue import catalogue_of
from reservations.models import ChargeKind, Extra, Stay
from reservations.pricing.tax_of_the_night import tax_on
from reservations.pricing.tax_rounding import Tax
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
