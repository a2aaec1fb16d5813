"""An invoice's rows as every e-invoice wants them: without tax, and adding up to each rate's net exactly."""

from collections import defaultdict
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

from billing.invoices.particulars import InvoiceKind, InvoiceReference, InvoiceRow, Particulars, RateTotal
from billing.models import LineKind
from reservations.pricing.quote import ZERO
from resort_core.money import round_money

CENT = Decimal("0.01")
_MOST_PRICE_PLACES = 8


class Untaxed(Enum):
    """Why a row has no tax."""

    CITY_TAX = auto()
    DAMAGES = auto()
    OTHER = auto()


class NetLine(NamedTuple):
    row: InvoiceRow
    # Below zero for what lowers the document's total, be it an invoice or a credit note.
    net: Decimal

    @property
    def quantity(self) -> int:
        return self.row.quantity or 1

    @property
    def price(self) -> Decimal:
        """With as few places as it takes for the quantity times the price to round to the net."""
        for places in range(2, _MOST_PRICE_PLACES + 1):
            price = round(self.net / self.quantity, places)
            if in_cents(price * self.quantity) == self.net:
                break
        return price

    @property
    def untaxed(self) -> Untaxed | None:
        if self.row.percent:
            return None
        if self.row.is_passed_through:
            return Untaxed.CITY_TAX
        is_fee = self.row.kind in (LineKind.ROOM_FEES, LineKind.CANCELLATION)
        return Untaxed.DAMAGES if is_fee else Untaxed.OTHER


class RateGroup(NamedTuple):
    percent: Decimal
    net: Decimal
    tax: Decimal
    lines: list[NetLine]


class NetInvoice:
    """The amounts of a credit note are above zero here. Its type says which way they go."""

    def __init__(self, particulars: Particulars) -> None:
        self._sign = -1 if particulars.kind is InvoiceKind.CREDIT_NOTE else 1
        self._rates = {rate.percent: rate for rate in particulars.rates}
        self.total = self._sign * particulars.total
        self.due = self._sign * particulars.due

        rows = particulars.rows
        places_by_rate = defaultdict(list)
        for place, row in enumerate(rows):
            places_by_rate[row.percent].append(place)
        lines: dict[int, NetLine] = {}
        self.groups: list[RateGroup] = []
        for percent, places in sorted(places_by_rate.items()):
            group = self._group(percent, [rows[place] for place in places])
            self.groups.append(group)
            lines.update(zip(places, group.lines, strict=True))
        # In the printed order.
        self.lines = [lines[place] for place in sorted(lines)]

    def _group(self, percent: Decimal, rows: list[InvoiceRow]) -> RateGroup:
        # Rows that cancel each other out need have no rate of their own.
        rate = self._rates.get(percent, RateTotal(percent, ZERO, ZERO))
        net = self._sign * rate.net
        exact = [self._sign * row.tax.net(row.amount) for row in rows]
        lines = list(map(NetLine, rows, _rounded_to_sum(exact, net)))
        return RateGroup(percent, net, self._sign * rate.tax, lines)


def _rounded_to_sum(exact: list[Decimal], total: Decimal) -> list[Decimal]:
    """Each odd cent goes to the amount that rounding has taken furthest the other way."""
    rounded = [in_cents(amount) for amount in exact]
    gap = total - sum(rounded)
    cent = CENT.copy_sign(gap)
    # What is free stays free.
    places = [place for place, amount in enumerate(exact) if amount] or [0]
    for _ in range(int(gap / cent)):
        furthest = max(places, key=lambda place: (exact[place] - rounded[place]) * cent)
        rounded[furthest] += cent
    return rounded


def in_cents(amount: Decimal) -> Decimal:
    return round_money(amount, "EUR")


def earlier_invoices(particulars: Particulars) -> list[InvoiceReference]:
    """The one that it corrects, and then the advances that it deducts, each once."""
    named = [particulars.corrects, *(row.deducts for row in particulars.rows)]
    return list({each.number: each for each in named if each}.values())
