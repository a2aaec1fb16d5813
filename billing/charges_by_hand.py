"""What staff post by hand: a meal, a drink, a treatment or an extra."""

from decimal import Decimal

from billing.audit_events import ChargePosted
from billing.ledger import Ledger, open_ledger
from billing.models import Folio, Item, Line, LineKind
from reservations.catalogue import catalogue_of
from reservations.models import ChargeCategory, ChargeKind, Extra, Stay
from reservations.pricing.tax_of_the_night import tax_on, vat_on_city_tax
from reservations.pricing.tax_rounding import Tax
from reservations.setup.charge_categories import categories_on_offer
from resort_core.models import User
from resort_core.refusals import Refusal

# What can be posted by hand, and the tax rate that it takes. City tax has its own setting.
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
    price: Decimal,
    user: User | None,
    kind: str = LineKind.OTHER,
    category: ChargeCategory | None = None,
    text: str = "",
    quantity: int = 1,
    stay: Stay | None = None,
) -> Line:
    """Of one of the `OUTLETS`, or of one of the hotel's own categories."""
    with open_ledger(user) as ledger:
        if category and category not in categories_on_offer(ledger.hotel):
            raise Refusal("category_off_sale", "“{name}” is off sale.", name=category.name, field="category")
        if category and kind != LineKind.OTHER:
            raise Refusal("kind_and_category", "Give a kind or a category, not both.", field="kind")
        what = category or kind
        return _post(ledger, outlet_line(ledger, folio, what, price, text=text, quantity=quantity, stay=stay))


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
    with open_ledger(user) as ledger:
        line = outlet_line(
            ledger,
            folio,
            extra.category or extra.kind,
            extra.price if price is None else price,
            text=text or extra.name,
            quantity=quantity,
            stay=stay,
        )
        return _post(ledger, line)


def _post(ledger: Ledger, line: Line) -> Line:
    ledger.post([line])
    posted = ChargePosted(ledger.money(line.amount), LineKind(line.kind), str(line.category or ""))
    ledger.log(line.folio, posted)
    return line


def outlet_line(
    ledger: Ledger,
    folio: Folio,
    what: str | ChargeCategory,
    price: Decimal,
    *,
    text: str,
    quantity: int,
    stay: Stay | None,
) -> Line:
    """At today's tax rate. Not saved yet."""
    if price <= 0 or quantity < 1:
        raise Refusal(
            "charge_not_above_zero",
            "A charge is above zero. To lower a bill, give a discount on a line.",
            field="price",
        )
    tax = _tax_today(ledger, what)
    return Line(
        folio=folio,
        stay=stay,
        room_type_id=stay.taken_type_id if stay else None,
        kind=what if isinstance(what, str) else LineKind.OTHER,
        category=None if isinstance(what, str) else what,
        item=Item.BY_HAND,
        text=text,
        date=ledger.today,
        quantity=quantity,
        amount=price * quantity,
        tax_percent=tax.percent,
        tax_included=tax.is_included,
    )


def _tax_today(ledger: Ledger, what: str | ChargeCategory) -> Tax:
    catalogue = catalogue_of(ledger.hotel)
    if isinstance(what, str):
        taxed_as = OUTLETS[what]
        if taxed_as is None:
            return vat_on_city_tax(catalogue, ledger.today)
        return tax_on(catalogue, taxed_as, ledger.today)
    if not any(
        rate.category_id == what.pk and rate.valid_from <= ledger.today for rate in catalogue.tax_rates
    ):
        raise Refusal(
            "category_without_tax_rate",
            "“{name}” has no tax rate for today. A manager adds one under Set-up, Tax rates.",
            name=what.name,
        )
    return tax_on(catalogue, what.key, ledger.today)
