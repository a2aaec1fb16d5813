"""A bill as it stands, for the pages that show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.db.models import F, Prefetch

from billing.bill_rows import Row, rows_of
from billing.folios import Owner, folios_of
from billing.invoices.document import tax_rows, total_of
from billing.models import Folio, Invoice, Item, Line, Payment
from billing.settlement import unpaid, what_is_left
from billing.stay_charges import lines_to_come
from reservations.models import Block, Stay
from reservations.pricing.quote import ZERO
from reservations.stay_lists import listed_stays
from resort_core.models import Property


@dataclass(frozen=True)
class FolioStatement:
    folio: Folio
    to_come: list[Line]
    currency: str

    @cached_property
    def lines(self) -> list[Line]:
        """All of them, with the corrections, in the order of posting."""
        lines = self.folio.lines.select_related("stay__room", "user").annotate(reversed_by=F("reversal"))
        invoices = Prefetch("invoice", Invoice.objects.defer("content"))
        return list(lines.prefetch_related(invoices).order_by("id"))

    @cached_property
    def open_lines(self) -> list[Line]:
        return [
            line
            for line in self.lines
            if not (line.invoice_id or line.reverses_id or vars(line)["reversed_by"])
        ]

    @cached_property
    def rows(self) -> list[Row]:
        return rows_of(self.open_lines)

    @property
    def has_city_tax(self) -> bool:
        return any(line.item == Item.CITY_TAX for line in self.open_lines)

    @cached_property
    def single_rows(self) -> list[Row]:
        return [Row([line]) for line in self.lines]

    @cached_property
    def rows_to_come(self) -> list[Row]:
        return rows_of(self.to_come)

    @cached_property
    def added_tax(self) -> Decimal:
        return sum(
            (row.amount for row in tax_rows(self.open_lines, self.currency) if not row.tax.is_included), ZERO
        )

    @cached_property
    def still_to_come(self) -> Decimal:
        if not self.to_come:
            return ZERO
        whole: Decimal = (
            total_of(tax_rows([*self.open_lines, *self.to_come], self.currency)) - self.folio.uninvoiced
        )
        return whole

    @property
    def final_balance(self) -> Decimal:
        balance: Decimal = self.folio.balance + self.still_to_come
        return balance

    @cached_property
    def payments(self) -> list[tuple[Payment, Decimal]]:
        """Each with what is left of it to refund or move."""
        payments = list(self.folio.payments.select_related("user", "invoice").defer("invoice__content"))
        left = what_is_left(payments)
        return [(payment, left.get(payment, ZERO)) for payment in payments]

    @cached_property
    def invoices(self) -> list[tuple[Invoice, Decimal]]:
        """Each with what is still owed on it."""
        invoices = list(self.folio.invoices.defer("content"))
        owed = unpaid(invoices, (payment for payment, _ in self.payments), self.folio.receivable)
        return [(invoice, owed.get(invoice, ZERO)) for invoice in invoices]


class Statement:
    def __init__(self, owner: Owner, hotel: Property) -> None:
        self.owner = owner
        own = {"reservation__block" if isinstance(owner, Block) else "reservation": owner}
        self.stays: Sequence[Stay] = list(listed_stays().filter(**own).order_by("id"))
        self._coming = lines_to_come(self.stays, hotel)
        self.folios = [
            FolioStatement(
                folio, [line for line in self._coming if line.folio_id == folio.pk], hotel.currency
            )
            for folio in folios_of(owner)
        ]
        self._today = hotel.business_date
        self._currency = hotel.currency

    def of(self, folio: Folio) -> FolioStatement:
        return next(statement for statement in self.folios if statement.folio == folio)

    @property
    def balance(self) -> Decimal:
        return sum((statement.folio.balance for statement in self.folios), ZERO)

    @cached_property
    def paid(self) -> Decimal:
        return sum((payment.amount for statement in self.folios for payment, _ in statement.payments), ZERO)

    @property
    def charged(self) -> Decimal:
        return self.balance + self.paid

    @cached_property
    def still_to_come(self) -> Decimal:
        if self.folios or isinstance(self.owner, Block):
            return sum((statement.still_to_come for statement in self.folios), ZERO)
        return total_of(tax_rows([line for line in self._coming if not line.folio_id], self._currency))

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
