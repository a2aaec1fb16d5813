"""A priced stay, its lines and its taxes."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from reservations.models import ChargeKind, Extra, Night, Stay
from reservations.pricing.tax_rounding import Tax, taxes_by_rate
from resort_core.money import round_money

ZERO = Decimal(0)


class PricedNight(NamedTuple):
    """Or a priced day, for day use. `price` is lodging and board together."""

    date: datetime.date
    rate: Decimal | None
    price: Decimal
    board_price: Decimal = ZERO
    city_tax: Decimal = ZERO
    lodging_tax: Tax = Tax()
    board_tax: Tax = Tax()
    # False for an imported price, whose taxes are worked out when it is billed.
    has_taxes: bool = True

    @classmethod
    def of(cls, night: Night) -> "PricedNight":
        return cls(night.date, night.rate, night.price, night.board_price, night.city_tax).taxed(night.taxes)

    def taxed(self, stored: Sequence[Any] | None) -> "PricedNight":
        if not stored:
            return self._replace(has_taxes=False)
        return self._replace(lodging_tax=Tax.from_json(stored[0]), board_tax=Tax.from_json(stored[1]))

    @property
    def gross(self) -> Decimal:
        """Lodging and board with their tax, not rounded."""
        parts = ((self.price - self.board_price, self.lodging_tax), (self.board_price, self.board_tax))
        return sum((tax.exact_gross(amount) for amount, tax in parts), ZERO)

    @property
    def taxes(self) -> list[list[Any]] | None:
        return [self.lodging_tax.to_json(), self.board_tax.to_json()] if self.has_taxes else None


class PricedExtra(NamedTuple):
    id: int
    name: str
    price: Decimal
    basis: str
    kind: str
    meal: str
    tax: Tax
    # After a change in the middle of a stay: the day that it holds from, and the quantities of earlier days.
    since: str = ""
    earlier: Sequence[tuple[str, int]] = ()
    is_ended: bool = False
    # The days on which another rate holds than `tax`, which is the first day's.
    other_taxes: tuple[tuple[datetime.date, Tax], ...] = ()

    def to_json(self) -> dict[str, Any]:
        others = [[day.isoformat(), tax.to_json()] for day, tax in self.other_taxes]
        return self._asdict() | {"price": str(self.price), "tax": self.tax.to_json(), "other_taxes": others}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "PricedExtra":
        others = tuple(
            (datetime.date.fromisoformat(day), Tax.from_json(tax))
            for day, tax in stored.get("other_taxes", ())
        )
        tax = Tax.from_json(stored["tax"])
        return cls(**stored)._replace(price=Decimal(stored["price"]), tax=tax, other_taxes=others)

    def tax_on(self, day: datetime.date) -> Tax:
        return dict(self.other_taxes).get(day, self.tax)

    def quantities(self, guests: int, days: Sequence[datetime.date]) -> dict[datetime.date, int]:
        """By day. One that is charged once falls on the day that it was added, or on the last night."""
        had = {datetime.date.fromisoformat(day): quantity for day, quantity in self.earlier}
        coming = [day for day in days if day.isoformat() >= self.since]
        if self.basis in (Extra.Basis.STAY, Extra.Basis.PERSON):
            coming = [] if had else coming[:1] or list(days[-1:])
        each = guests if self.basis in (Extra.Basis.PERSON, Extra.Basis.PERSON_NIGHT) else 1
        return had | dict.fromkeys(() if self.is_ended else coming, each)


class Line(NamedTuple):
    kind: str
    label: str
    quantity: int
    amount: Decimal
    tax: Tax = Tax()


class TaxTotal(NamedTuple):
    tax: Tax
    amount: Decimal


@dataclass(frozen=True)
class Totals:
    taxes: list[TaxTotal]
    total: Decimal


def totals(lines: Iterable[Line], currency: str) -> Totals:
    rows = taxes_by_rate(((line.tax, line.amount) for line in lines), currency)
    taxes = [TaxTotal(row.tax, row.amount) for row in rows if row.tax.percent]
    return Totals(taxes, round_money(sum((row.gross for row in rows), ZERO), currency))


@dataclass(frozen=True)
class Quote:
    nights: list[PricedNight]
    extras: list[PricedExtra]
    guests: int
    currency: str
    is_day_use: bool = False

    @classmethod
    def of(cls, stay: Stay, nights: Iterable[Night], currency: str) -> "Quote":
        """As it was promised. `nights` are the stay's, in order."""
        priced = [PricedNight.of(night) for night in nights]
        if stay.day_use:
            price, board_price, *taxes = stay.day_use
            priced = [PricedNight(stay.arrival, None, Decimal(price), Decimal(board_price)).taxed(taxes)]
        extras = [PricedExtra.from_json(extra) for extra in stay.extras or ()]
        return cls(priced, extras, stay.guests, currency, not stay.length)

    @property
    def day_use_json(self) -> list[Any] | None:
        if not self.is_day_use or not self.nights:
            return None
        return [str(self.nights[0].price), str(self.nights[0].board_price), *(self.nights[0].taxes or ())]

    def quantities(self, extra: PricedExtra) -> dict[datetime.date, int]:
        return extra.quantities(self.guests, [night.date for night in self.nights])

    @cached_property
    def lines(self) -> list[Line]:
        """Nights of one kind and tax rate make one line."""
        amounts: dict[tuple[str, str, Tax], list[Decimal]] = defaultdict(list)
        lodging = "Day use" if self.is_day_use else "Lodging"
        for night in self.nights:
            amounts[ChargeKind.LODGING, lodging, night.lodging_tax].append(night.price - night.board_price)
            if night.board_price:
                amounts[ChargeKind.BOARD, "Board", night.board_tax].append(night.board_price)
        lines = [
            Line(kind, label, len(parts), sum(parts, ZERO), tax)
            for (kind, label, tax), parts in amounts.items()
        ]
        for extra in self.extras:
            by_tax: Counter[Tax] = Counter()
            for day, quantity in self.quantities(extra).items():
                by_tax[extra.tax_on(day)] += quantity
            for tax, quantity in by_tax.items():
                lines.append(Line(extra.kind, extra.name, quantity, extra.price * quantity, tax))
        if taxed := [night.city_tax for night in self.nights if night.city_tax]:
            lines.append(Line("city_tax", "City tax", len(taxed), sum(taxed, ZERO)))
        return lines

    @cached_property
    def totals(self) -> Totals:
        return totals(self.lines, self.currency)

    @property
    def total(self) -> Decimal:
        return self.totals.total


def price_with_tax(nights: Iterable[PricedNight], currency: str) -> Decimal:
    """Of their lodging and board, without city tax."""
    return Quote([night._replace(city_tax=ZERO) for night in nights], [], 0, currency).total


def totals_of(quotes: Iterable[Quote], currency: str) -> Totals:
    return totals((line for quote in quotes for line in quote.lines), currency)
