"""A bill as it stands, for the pages that show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from django.db.models import F

from billing.advances.shares import deductions, held_on, sum_of
from billing.bill_rows import BillRow, rows_of
from billing.folios import Owner, folios_of, is_on_bill
from billing.line_totals import tax_rows, total_of
from billing.models import Folio, Invoice, Item, Line, Payment
from billing.models.invoices import its_invoice
from billing.night_postings import lines_to_come
from billing.payment_allocation import left_of_payments, owed_by_invoice
from reservations.models import Block, Stay
from reservations.pricing.quote import ZERO
from reservations.stay_lists import listed_stays
from resort_core.models import Property


class ListedInvoice(NamedTuple):
    invoice: Invoice
    owed: Decimal
    # Of an advance, what is neither deducted nor credited yet. That is no part of the balance.
    held: Decimal
    counted: Decimal


@dataclass(frozen=True)
class FolioStatement:
    folio: Folio
    to_come: list[Line]
    currency: str

    @cached_property
    def lines(self) -> list[Line]:
        """All of them, with the corrections, in the order of posting."""
        lines = self.folio.lines.select_related("stay__room", "user", "category").annotate(
            reversed_by=F("reversal")
        )
        return list(lines.prefetch_related(its_invoice()).order_by("id"))

    @cached_property
    def open_lines(self) -> list[Line]:
        return [
            line
            for line in self.lines
            if not (line.invoice_id or line.reverses_id or vars(line)["reversed_by"])
        ]

    @cached_property
    def rows(self) -> list[BillRow]:
        return rows_of(self.open_lines)

    @property
    def has_city_tax(self) -> bool:
        return any(line.item == Item.CITY_TAX for line in self.open_lines)

    @cached_property
    def single_rows(self) -> list[BillRow]:
        return [BillRow([line]) for line in self.lines]

    @cached_property
    def rows_to_come(self) -> list[BillRow]:
        return rows_of(self.to_come)

    @cached_property
    def added_tax(self) -> Decimal:
        taxes = tax_rows(self.open_lines, self.currency)
        return sum((row.amount for row in taxes if not row.tax.is_included), ZERO)

    @cached_property
    def to_deduct(self) -> Decimal:
        """The advances that an invoice for the open lines would deduct."""
        return -sum_of(deductions(held_on(self.folio.pk), tax_rows(self.open_lines, self.currency)))

    @cached_property
    def still_to_come(self) -> Decimal:
        if not self.to_come:
            return ZERO
        # They will share one invoice, and so one rounding of the tax.
        whole = total_of(tax_rows([*self.open_lines, *self.to_come], self.currency))
        posted: Decimal = self.folio.uninvoiced
        return whole - posted

    @property
    def final_balance(self) -> Decimal:
        balance: Decimal = self.folio.balance + self.still_to_come
        return balance

    @cached_property
    def payments(self) -> list[tuple[Payment, Decimal]]:
        """Each with what is left of it to refund or move."""
        payments = list(self.folio.payments.select_related("user").prefetch_related(its_invoice()))
        left = left_of_payments(payments)
        return [(payment, left.get(payment, ZERO)) for payment in payments]

    @property
    def paid(self) -> Decimal:
        return sum((payment.amount for payment, _ in self.payments), ZERO)

    @cached_property
    def invoices(self) -> list[tuple[Invoice, Decimal]]:
        """Each with what is still owed on it."""
        invoices = list(self.folio.invoices.without_texts())
        payments = [payment for payment, _ in self.payments]
        owed = owed_by_invoice(invoices, payments, self.folio.receivable)
        return [(invoice, owed.get(invoice, ZERO)) for invoice in invoices]

    @property
    def invoice_rows(self) -> list[ListedInvoice]:
        has_advance = any(invoice.is_advance for invoice, _ in self.invoices)
        parts = held_on(self.folio.pk) if has_advance else []
        rows = []
        for invoice, owed in self.invoices:
            held = sum_of(part for part in parts if part.advance_id == invoice.pk)
            rows.append(ListedInvoice(invoice, owed, held, invoice.total - held))
        return rows


class Bill:
    """The whole bill of a reservation or a group."""

    def __init__(self, owner: Owner, hotel: Property) -> None:
        self.owner = owner
        self.stays: Sequence[Stay] = list(listed_stays().filter(is_on_bill(owner)).order_by("id"))
        self._coming = lines_to_come(self.stays, hotel)
        self.folios = [
            FolioStatement(folio, self._coming_to(folio.pk), hotel.currency) for folio in folios_of(owner)
        ]
        self._today = hotel.business_date
        self._currency = hotel.currency

    def _coming_to(self, folio_id: int | None) -> list[Line]:
        return [line for line in self._coming if line.folio_id == folio_id]

    def of(self, folio: Folio) -> FolioStatement:
        return next(statement for statement in self.folios if statement.folio == folio)

    @property
    def balance(self) -> Decimal:
        return sum((statement.folio.balance for statement in self.folios), ZERO)

    @cached_property
    def paid(self) -> Decimal:
        return sum((statement.paid for statement in self.folios), ZERO)

    @property
    def charged(self) -> Decimal:
        return self.balance + self.paid

    @cached_property
    def still_to_come(self) -> Decimal:
        if self.folios or isinstance(self.owner, Block):
            return sum((statement.still_to_come for statement in self.folios), ZERO)
        # A reservation has no folio until its bill is first used.
        return total_of(tax_rows(self._coming_to(None), self._currency))

    @property
    def final_balance(self) -> Decimal:
        return self.balance + self.still_to_come

    @property
    def has_many_rooms(self) -> bool:
        return len(self.stays) > 1

    @property
    def can_post_tonight(self) -> bool:
        return any(
            line.date <= self._today and line.stay and line.stay.status == Stay.Status.IN_HOUSE
            for line in self._coming
        )


def statement_of(folio: Folio, hotel: Property) -> FolioStatement:
    return Bill(folio.owner, hotel).of(folio)
