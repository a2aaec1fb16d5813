"""An amount off some charges, shared out so that each keeps its kind and tax."""

from collections.abc import Sequence
from decimal import Decimal

from billing.corrections import Charge, like
from billing.invoices.document import TaxRow, tax_rows, total_of
from billing.ledger import Ledger
from billing.models import Kind, Line
from reservations.pricing.quote import ZERO
from resort_core.money import round_money, share_out, smallest_unit
from resort_core.refusals import Refusal

# Pairs of a charge and the new line that reduces it.
Allowances = list[tuple[Line, Line]]
# Rounding each rate's tax can move a total by this many cents.
_ROUNDING_REACH = 8


def percent_off(ledger: Ledger, charges: Sequence[Charge], percent: Decimal) -> Allowances:
    amount = round_money(_value(_reducible(charges)) * percent / 100, ledger.currency)
    return amount_off(ledger, charges, amount)


def amount_off(ledger: Ledger, charges: Sequence[Charge], amount: Decimal) -> Allowances:
    """As the lines are priced: where tax is added, the tax on it comes off as well."""
    charges = _reducible(charges)
    _require_within(ledger, amount, _value(charges))
    shares = share_out(amount, [charge.value for charge in charges], ledger.currency)
    return [
        (line, like(line, amount=-share, quantity=0, reduces_id=line.pk))
        for (line, _), share in zip(charges, shares, strict=True)
        if share
    ]


def total_off(ledger: Ledger, charges: Sequence[Charge], total: Decimal, taxes: list[TaxRow]) -> Allowances:
    """So that the payer saves exactly `total`. `taxes` are those of the bill or invoice as it stands."""

    def saved_by(amount: Decimal) -> Decimal:
        lines = [line for _, line in amount_off(ledger, charges, amount)]
        return -total_of(tax_rows(lines, ledger.currency, taxes))

    value = _value(_reducible(charges))
    most = saved_by(value)
    _require_within(ledger, total, most)
    estimate = round_money(total * value / most, ledger.currency)
    missed = []
    for cents in sorted(range(-_ROUNDING_REACH, _ROUNDING_REACH + 1), key=abs):
        amount = estimate + cents * smallest_unit(ledger.currency)
        if 0 < amount <= value:
            saved = saved_by(amount)
            if saved == total:
                return amount_off(ledger, charges, amount)
            missed.append(saved)
    nearest = sorted(sorted(set(missed), key=lambda saved: abs(saved - total))[:2])
    choices = " or ".join(str(ledger.money(amount)) for amount in nearest)
    raise Refusal(f"With the tax on top rounded, it can be {choices}.", field="amount")


def _reducible(charges: Sequence[Charge]) -> list[Charge]:
    # City tax is not the property's to discount.
    found = [charge for charge in charges if charge.line.kind != Kind.CITY_TAX and charge.value > 0]
    if not found:
        raise Refusal("Nothing can come off these lines. City tax is not discounted.")
    return found


def _value(charges: Sequence[Charge]) -> Decimal:
    return sum((charge.value for charge in charges), ZERO)


def _require_within(ledger: Ledger, amount: Decimal, most: Decimal) -> None:
    if not 0 < amount <= most:
        raise Refusal(f"It is above zero and at most {ledger.money(most)}.", field="amount")
