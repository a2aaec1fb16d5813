"""The SEPA payment QR code (EPC069-12), which a banking app turns into a filled-in transfer."""

from dataclasses import dataclass
from decimal import Decimal
from io import BytesIO

import segno
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from stdnum import iban

from billing.invoices.document import PrintedCode, lines_in
from billing.models import BillingSettings
from resort_core import guest_formats
from resort_core.duties import Duty
from resort_core.models import Property
from resort_core.text import keyword, one_line

# The standard's limits.
_MOST_BYTES = 331
_MOST_NAME = 70
_MOST_REFERENCE = 140
_MOST_EUROS = Decimal("999999999.99")


@dataclass(frozen=True)
class PaymentCode:
    payee: str
    iban: str
    bic: str
    amount: Decimal
    reference: str

    @property
    def payload(self) -> str:
        purpose = ""
        structured_reference = ""
        lines = [
            "BCD",
            # The version in which the BIC may be left out, and UTF-8.
            "002",
            "1",
            "SCT",
            self.bic,
            one_line(self.payee)[:_MOST_NAME],
            self.iban,
            f"EUR{self.amount:.2f}",
            purpose,
            structured_reference,
            one_line(self.reference)[:_MOST_REFERENCE],
        ]
        return "\n".join(lines).encode()[:_MOST_BYTES].decode(errors="ignore")

    @property
    def svg(self) -> str:
        """For a page. It is only shapes, and holds none of the texts."""
        drawing = symbol(self.payload).svg_inline(scale=4, light="white", title="SEPA QR")
        return mark_safe(drawing)

    def png(self) -> bytes:
        file = BytesIO()
        symbol(self.payload).save(file, kind="png", scale=8)
        return file.getvalue()

    def printed(self) -> PrintedCode:
        """In the active language."""
        caption = [
            _("Scan the code with your banking app, and the transfer is filled in for you."),
            *_account_lines(self.payee, self.iban, self.bic),
            f"{guest_formats.invoice_money(self.amount, 'EUR')} · {self.reference}",
        ]
        return PrintedCode(self.payload, caption)


def payment_code(
    settings: BillingSettings, hotel: Property, amount: Decimal, reference: str
) -> PaymentCode | None:
    """None where there is nothing to pay, no account to pay it to, or another currency than the euro."""
    can_be_paid = hotel.has(Duty.BANK) and hotel.currency == "EUR" and settings.iban and settings.legal_name
    if not (can_be_paid and 0 < amount <= _MOST_EUROS):
        return None
    return PaymentCode(settings.legal_name, iban.compact(settings.iban), settings.bic, amount, reference)


def symbol(payload: str) -> segno.QRCode:
    """The standard asks for error level M, and no other."""
    return segno.make_qr(payload.encode(), error="m", boost_error=False, mode="byte")


def account_details(settings: BillingSettings) -> str:
    """The bank details as the hotel wrote them, and its IBAN unless they have it."""
    if keyword(settings.iban) in keyword(settings.bank_details):
        return settings.bank_details
    account = _account_lines(settings.legal_name, settings.iban, settings.bic)
    return "\n".join(lines_in(settings.bank_details, *account))


def _account_lines(payee: str, number: str, bic: str) -> list[str]:
    return lines_in(payee, f"IBAN {iban.format(number)}", f"BIC {bic}" if bic else "")
