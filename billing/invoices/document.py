"""Everything that an invoice prints, as finished text, so that it never depends on later data."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from billing.bill_rows import Row, rows_of
from billing.invoices.wording import LANGUAGES, Wording
from billing.models import BillingSettings, Folio, Invoice, Item, Kind, Line, Method, Payment
from reservations.catalogue import Catalogue, catalogue_of
from reservations.models import Company, Stay
from reservations.pricing.quote import ZERO, Tax
from resort_core.countries import country_names
from resort_core.models import Property
from resort_core.money import round_money


@dataclass
class Document:
    title: str
    language: str
    house: str
    seller: list[str]
    buyer: list[str]
    footer: str
    number: str = ""
    # Each a label and its value.
    facts: list[tuple[str, str]] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    # Each a heading and its rows.
    sections: list[tuple[str, list[list[str]]]] = field(default_factory=list)
    # The first row holds the headings.
    taxes: list[list[str]] = field(default_factory=list)
    # Each a label, an amount, and whether it stands out.
    sums: list[tuple[str, str, bool]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, invoice: Invoice) -> "Document":
        return cls(**invoice.content)

    @property
    def name(self) -> str:
        return f"{self.title} {self.number}".strip()


class Buyer(NamedTuple):
    name: str
    address: str = ""
    country: str = ""
    tax_number: str = ""
    language: str = "en"

    @classmethod
    def of(cls, folio: Folio, settings: BillingSettings) -> "Buyer":
        """Whom the folio's next invoice is addressed to."""
        replaced = replaced_invoice(folio)
        return cls.printed_on(replaced) if replaced else cls.in_profile(folio, settings)

    @classmethod
    def printed_on(cls, invoice: Invoice) -> "Buyer":
        """Reads back what `letterhead` wrote."""
        document = Document(**invoice.content)
        say = Wording(document.language, "")
        name, *lines = document.buyer
        tax_label = f"{say('tax_number')} "
        tax_number = lines.pop().removeprefix(tax_label) if lines and lines[-1].startswith(tax_label) else ""
        codes = {say.country(code): code for code in country_names()}
        country = codes[lines.pop()] if lines and lines[-1] in codes else ""
        return cls(name, "\n".join(lines), country, tax_number, document.language)

    @classmethod
    def in_profile(cls, folio: Folio, settings: BillingSettings) -> "Buyer":
        payer = folio.payer
        if payer is None:
            return cls(folio.block.name if folio.block else "", language=settings.language)
        # English serves a guest whose own language is known, and is none of ours.
        language = payer.language or settings.language
        tax_number = payer.tax_number if isinstance(payer, Company) else ""
        return cls(
            payer.name, payer.address, payer.country, tax_number, language if language in LANGUAGES else "en"
        )


def replaced_invoice(folio: Folio) -> Invoice | None:
    """What the folio's last document credits, if anything. An erased guest's address is not used again."""
    last = folio.invoices.last()
    return last.credits if last and not folio.is_anonymous else None


class TaxRow(NamedTuple):
    tax: Tax
    base: Decimal
    amount: Decimal

    @property
    def gross(self) -> Decimal:
        return self.tax.gross(self.base, self.amount)


def tax_rows(lines: Iterable[Line], currency: str, earlier: Iterable[TaxRow] = ()) -> list[TaxRow]:
    """Rounded once for each rate.

    A credit note gives the `earlier` rows of its invoice and that one's other credit notes. It is rounded
    on what then remains, so that the credit notes never add up to more or less than the invoice.
    """
    bases: dict[Tax, Decimal] = defaultdict(Decimal)
    for line in lines:
        bases[line.tax] += line.amount
    rows = []
    before = list(earlier)
    for tax, base in sorted(bases.items()):
        same = [row for row in before if row.tax == tax]
        in_all = round_money(tax.on(base + sum(row.base for row in same)), currency)
        rows.append(TaxRow(tax, base, in_all - sum(row.amount for row in same)))
    return rows


def total_of(taxes: Iterable[TaxRow]) -> Decimal:
    return sum((row.gross for row in taxes), ZERO)


def letterhead(title: str, hotel: str, settings: BillingSettings, buyer: Buyer, say: Wording) -> Document:
    def lines(*texts: str) -> list[str]:
        return [line.strip() for text in texts for line in text.splitlines() if line.strip()]

    def tax_number(number: str) -> str:
        return number and f"{say('tax_number')} {number}"

    return Document(
        title=say(title),
        language=buyer.language,
        house=hotel,
        seller=lines(
            settings.legal_name,
            settings.address,
            tax_number(settings.tax_number),
            settings.email,
            settings.phone,
        ),
        buyer=lines(buyer.name, buyer.address, say.country(buyer.country), tax_number(buyer.tax_number)),
        footer=" · ".join(lines(settings.footer)),
    )


def add_charges(document: Document, lines: Sequence[Line], taxes: list[TaxRow], say: Wording) -> None:
    stays = Stay.objects.select_related("reservation__guest", "guest", "room").in_bulk(
        {line.stay_id for line in lines} - {None}
    )
    catalogue = catalogue_of(Property.current())
    document.headings = [say(key) for key in ("date", "description", "quantity", "price", "tax", "amount")]
    by_stay = {pk: list(rows) for pk, rows in groupby(rows_of(lines), lambda row: row.first.stay_id)}
    for pk, rows in by_stay.items():
        cells = [_cells(row, say, catalogue) for row in rows]
        if len(by_stay) > 1 and len(rows) > 1:
            cells.append(
                ["", say("subtotal"), "", "", "", say.amount(sum((row.amount for row in rows), ZERO))]
            )
        document.sections.append((_heading(stays[pk], say) if pk else "", cells))
    city_tax = sum((line.amount for line in lines if line.kind == Kind.CITY_TAX), ZERO)
    document.taxes = [
        [say(key) for key in ("tax_rate", "net", "tax", "gross")],
        *_tax_summary(taxes, city_tax, say),
    ]
    if added := [row for row in taxes if not row.tax.is_included and row.tax.percent]:
        document.sums.append((say("subtotal"), say.money(sum((row.base for row in taxes), ZERO)), False))
        document.sums += [
            (f"{say('plus_tax')} {say.percent(row.tax.percent)}", say.money(row.amount), False)
            for row in added
        ]
    document.sums.append((say("total"), say.money(total_of(taxes)), True))


def add_payments(
    document: Document, payments: Sequence[tuple[Payment, Decimal]], total: Decimal, say: Wording
) -> Decimal:
    """Returns what is left to pay."""
    for payment, amount in payments:
        paid = payment
        while paid.is_move and paid.source:
            paid = paid.source
        # An import does not say when a deposit was paid.
        when = "" if paid.method == Method.CARRIED_OVER else f", {say.day(paid.paid_on)}"
        document.sums.append((f"{say(paid.method)}{when}", say.money(-amount), False))
    due = total - sum(amount for _, amount in payments)
    if payments:
        document.sums.append((say("in_credit" if due < 0 else "to_pay"), say.money(abs(due)), True))
    return due


def _heading(stay: Stay, say: Wording) -> str:
    guest = stay.guest or stay.reservation.guest
    room = f"{say('room')} {stay.room}" if stay.room else ""
    parts = (
        room,
        guest.name if guest else "",
        stay.reservation.reference,
        say.days(stay.arrival, stay.departure),
    )
    return " · ".join(filter(None, parts))


def _cells(row: Row, say: Wording, catalogue: Catalogue) -> list[str]:
    line = row.first
    if line.item == Item.BY_HAND:
        what = ", ".join(filter(None, (say(line.kind), line.text)))
    elif line.item in (Item.EXTRA, Item.BOARD) and line.text:
        what = catalogue.translated(line.text, say.language)
    else:
        what = ", ".join(filter(None, (say(line.item), catalogue.translated(line.text, say.language))))
    if not row.quantity:
        what = say(
            "share" if row.is_share else "exemption" if line.kind == Kind.CITY_TAX else "allowance", what=what
        )
    return [
        say.days(line.date, row.last_day),
        what,
        str(row.quantity or ""),
        "" if row.unit_price is None else say.amount(row.unit_price),
        f"{'' if line.tax_included else '+'}{say.percent(line.tax_percent)}" if line.tax_percent else "–",
        say.amount(row.amount),
    ]


def _tax_summary(taxes: list[TaxRow], city_tax: Decimal, say: Wording) -> Iterable[list[str]]:
    for percent, group in groupby(taxes, lambda row: row.tax.percent):
        rows = list(group)
        gross = total_of(rows) - (0 if percent else city_tax)
        tax = sum((row.amount for row in rows), ZERO)
        if gross or tax:
            yield [say.percent(percent), *map(say.amount, (gross - tax, tax, gross))]
    if city_tax:
        yield [say("city_tax"), say.amount(city_tax), "–", say.amount(city_tax)]
