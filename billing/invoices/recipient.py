"""Whom an invoice is addressed to, and in which language."""

from typing import Any, NamedTuple

from billing.invoices.document import lines_in, tax_number_line
from billing.invoices.party import Party
from billing.models import BillingSettings, Folio, Invoice
from reservations.models import Company
from resort_core import guest_formats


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
        return cls.on_invoice(replaced) if replaced else cls.in_profile(folio, settings)

    @classmethod
    def on_invoice(cls, invoice: Invoice) -> "Buyer":
        fields: Any = invoice.addressed_to
        return cls(**fields)

    @classmethod
    def in_profile(cls, folio: Folio, settings: BillingSettings) -> "Buyer":
        payer = folio.payer
        if payer is None:
            return cls(folio.block.name if folio.block else "", language=settings.language)
        language = payer.language or settings.language
        # English serves a guest whose own language is known, and is none of ours.
        if language not in guest_formats.LANGUAGES:
            language = "en"
        tax_number = payer.tax_number if isinstance(payer, Company) else ""
        return cls(payer.name, payer.address, payer.country, tax_number, language)

    def party(self) -> Party:
        return Party(name=self.name, country=self.country)

    def printed_lines(self) -> list[str]:
        """In the active language."""
        return lines_in(
            self.name, self.address, guest_formats.country(self.country), tax_number_line(self.tax_number)
        )


def replaced_invoice(folio: Folio) -> Invoice | None:
    """What the folio's last document credits, if anything. An erased guest's address is not used again."""
    last = folio.invoices.last()
    return last.credits if last and not folio.is_anonymous else None
