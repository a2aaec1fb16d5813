"""The files of all invoices and credit notes of a period, for its ZIP and for the month-end bundle."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from billing.invoices.mail import NamedFile
from billing.invoices.missing_details import Standard
from billing.models import Invoice
from compliance.e_invoices.e_invoice import EInvoice, e_invoices_of
from compliance.e_invoices.files import pdf_of, xml_of
from compliance.e_invoices.preparation import prepare_e_invoices
from resort_core.models import Property, User

_LEFT_OUT_HEADING = "These have their PDF here, but not the e-invoice that is named."


@dataclass(frozen=True)
class PeriodFiles:
    e_invoices: list[EInvoice]

    @property
    def count(self) -> int:
        return len(self.e_invoices)

    @property
    def left_out(self) -> list[str]:
        """A sentence for each e-invoice that could not be made. Few recipients need an XRechnung."""
        return [
            f"{each.invoice}, {state.standard}: {state.gaps}"
            for each in self.e_invoices
            for state in each.states
            if not state.is_ready and (state.is_expected or state.standard is not Standard.XRECHNUNG)
        ]

    def files(self) -> Iterator[NamedFile]:
        """Each is drawn only when it is asked for, and without a query."""
        if left_out := self.left_out:
            yield NamedFile("not-included.txt", "\n".join([_LEFT_OUT_HEADING, "", *left_out, ""]).encode())
        for each in self.e_invoices:
            yield _in_folder("pdf", pdf_of(each))
            for state in each.states:
                # The XML of Factur-X is inside its PDF.
                if state.is_ready and state.is_expected and state.standard is not Standard.FACTUR_X:
                    yield _in_folder(state.standard.lower(), xml_of(each, state.standard))


def _in_folder(folder: str, file: NamedFile) -> NamedFile:
    return NamedFile(f"{folder}/{file.name}", file.data)


def period_files(*, hotel: Property, first: date, last: date, user: User | None) -> PeriodFiles:
    """By the date of issue. It first makes those e-invoices that only wait to be made."""
    invoices = Invoice.objects.filter(issued_on__range=(first, last))
    prepare_e_invoices(invoices=invoices, hotel=hotel, user=user)
    return PeriodFiles(e_invoices_of(invoices, hotel))
