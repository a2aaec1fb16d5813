"""Everything that an invoice prints, as finished text, so that it never depends on later data."""

from typing import Any

import msgspec
from django.utils.translation import pgettext

from billing.models import Invoice


class PrintedCode(msgspec.Struct):
    """A SEPA payment code: what it encodes, and the lines beside it."""

    payload: str
    caption: list[str]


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
    payment_code: PrintedCode | None = None

    @classmethod
    def of(cls, invoice: Invoice) -> "Document":
        return msgspec.convert(invoice.content, cls)

    def as_content(self) -> Any:
        """For `Invoice.content`."""
        return msgspec.to_builtins(self)

    @property
    def name(self) -> str:
        return f"{self.title} {self.number}".strip()


def lines_in(*texts: str) -> list[str]:
    """Without the empty ones."""
    lines = "\n".join(texts).splitlines()
    return [line.strip() for line in lines if line.strip()]


def tax_number_line(number: str) -> str:
    return pgettext("invoice", "Tax number") + f" {number}" if number else ""
