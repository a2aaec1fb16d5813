"""Everything that an invoice prints, as finished text, so that it never depends on later data."""

from typing import Any, NamedTuple

import msgspec
from django.utils.translation import pgettext

from billing.models import BillingSettings, Folio, Invoice
from reservations.models import Company
from resort_core import formats


class Document(msgspec.Struct):
    title: str
    language: str
    # Issued invoices are never rewritten, and have it under this key.
    hotel: str = msgspec.field(name="house")
    seller: list[str]
    buyer: list[str]
    footer: str
    number: str = ""
    # Each a label and its value.
    facts: list[tuple[str, str]] = msgspec.field(default_factory=list)
    headings: list[str] = msgspec.field(default_factory=list)
    # Each a heading and its rows.
    sections: list[tuple[str, list[list[str]]]] = msgspec.field(default_factory=list)
    # The first row holds the headings.
    taxes: list[list[str]] = msgspec.field(default_factory=list)
    # Each a label, an amount, and whether it stands out.
    sums: list[tuple[str, str, bool]] = msgspec.field(default_factory=list)
    notes: list[str] = msgspec.field(default_factory=list)

    @classmethod
    def of(cls, invoice: Invoice) -> "Document":
        return msgspec.convert(invoice.content, cls)

    def as_content(self) -> Any:
        """For `Invoice.content`."""
        return msgspec.to_builtins(self)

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
        if language not in formats.LANGUAGES:
            language = "en"
        tax_number = payer.tax_number if isinstance(payer, Company) else ""
        return cls(payer.name, payer.address, payer.country, tax_number, language)

    def printed_lines(self) -> list[str]:
        """In the active language."""
        return lines_in(
            self.name, self.address, formats.country(self.country), tax_number_line(self.tax_number)
        )


def replaced_invoice(folio: Folio) -> Invoice | None:
    """What the folio's last document credits, if anything. An erased guest's address is not used again."""
    last = folio.invoices.last()
    return last.credits if last and not folio.is_anonymous else None


def lines_in(*texts: str) -> list[str]:
    """Without the empty ones."""
    lines = "\n".join(texts).splitlines()
    return [line.strip() for line in lines if line.strip()]


def tax_number_line(number: str) -> str:
    return pgettext("invoice", "Tax number") + f" {number}" if number else ""
