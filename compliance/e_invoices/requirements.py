"""The standards that a property issues e-invoices in, and what keeps an invoice from being one."""

from typing import NamedTuple

from msgspec.structs import replace

from billing.invoices.missing_details import Standard, in_words, missing_details
from billing.invoices.particulars import Particulars
from compliance.e_invoices.formats.fatturapa_parties import italian_tax_code
from resort_core.duties import Duty
from resort_core.models import Property

# As addresses, folders and the API name them.
STANDARDS_BY_SLUG = {standard.lower(): standard for standard in Standard}
# The exchange system takes 5 MB and 9,999 lines.
_MOST_FATTURAPA_ROWS = 5000


def standards_of(hotel: Property) -> list[Standard]:
    if hotel.has(Duty.FATTURAPA):
        return [Standard.FATTURAPA]
    return [Standard.FACTUR_X, Standard.XRECHNUNG] if hotel.has(Duty.FACTUR_X) else []


class Gaps(NamedTuple):
    """The fields that each party lacks."""

    seller: list[str]
    buyer: list[str]
    # What no entry can mend.
    obstacle: str = ""

    def __bool__(self) -> bool:
        return any(self)

    def __str__(self) -> str:
        parties = {"hotel": self.seller, "recipient": self.buyer}
        lacking = [f"the {party}'s {in_words(fields)}" for party, fields in parties.items() if fields]
        return self.obstacle or f"It lacks {', and '.join(lacking)}."


def gaps_in(invoice: Particulars, standard: Standard) -> Gaps:
    buyer = invoice.buyer
    if standard is Standard.FATTURAPA:
        buyer = replace(buyer, tax_code=italian_tax_code(buyer))
    return Gaps(
        missing_details(invoice.seller, standard, is_seller=True),
        missing_details(buyer, standard),
        _obstacle(invoice, standard),
    )


def _obstacle(invoice: Particulars, standard: Standard) -> str:
    if invoice.currency != "EUR":
        return "E-invoices are made only in euros."
    if standard is not Standard.FATTURAPA:
        return ""
    if any(row.percent * 100 % 1 for row in invoice.rows):
        return "FatturaPA takes no tax rate with more than two decimals."
    if len(invoice.rows) > _MOST_FATTURAPA_ROWS:
        return f"A FatturaPA can have at most {_MOST_FATTURAPA_ROWS:,} rows."
    return ""
