"""Getting e-invoices ready: completing their parties, and numbering and storing FatturaPA files."""

from collections.abc import Sequence

import msgspec
from django.db.models import QuerySet
from django.utils import timezone
from msgspec.structs import replace

from billing.invoices.missing_details import Standard, missing_details
from billing.invoices.party import InvoiceParty
from billing.models import Invoice
from compliance.e_invoices.e_invoice import EInvoice, State, e_invoice_of, e_invoices_of
from compliance.e_invoices.file_names import fatturapa_name, take_serials
from compliance.e_invoices.formats.fatturapa import fatturapa_xml
from compliance.e_invoices.requirements import gaps_in, standards_of
from compliance.e_invoices.untaxed_amounts import current_treatment
from compliance.models.e_invoices import EInvoiceDetails, FatturaPaFile
from reservations.lock import LockedHotel, locked_hotel
from resort_core.bulk_writes import batches
from resort_core.models import Property, User
from resort_core.refusals import Refusal, Stale
from resort_core.text import fold

# So that a month's files keep no sale waiting.
_INVOICES_A_TRANSACTION = 100


def prepare_e_invoice(*, invoice: Invoice, user: User | None) -> EInvoice:
    """Does what takes no entry. It is harmless to repeat, and refused if no e-invoice comes of it."""
    with locked_hotel() as hotel:
        _prepare(hotel, Invoice.objects.filter(pk=invoice.pk), user)
        prepared = e_invoice_of(invoice, hotel)
        if not prepared.states:
            raise Refusal("no_e_invoices", "This property issues no e-invoices.")
        if not prepared.states[0].is_ready:
            raise cannot_be_made(prepared.states[0])
    return prepared


def prepare_e_invoices(*, invoices: QuerySet[Invoice], hotel: Property, user: User | None) -> None:
    """As `prepare_e_invoice`, but those that lack something are passed over."""
    found = e_invoices_of(invoices.defer("content"), hotel)
    due = [each.invoice.pk for each in found if any(state.can_be_made for state in each.states)]
    for batch in batches(due, _INVOICES_A_TRANSACTION):
        with locked_hotel() as locked:
            _prepare(locked, Invoice.objects.filter(pk__in=batch), user)


def complete_recipient(*, invoice: Invoice, buyer: InvoiceParty, user: User | None) -> EInvoice:
    """For the XML alone. If nothing else is lacking, the e-invoice is made as well."""
    with locked_hotel() as hotel:
        e_invoice = e_invoice_of(invoice, hotel)
        if e_invoice.file:
            raise Stale(
                "fatturapa_made_meanwhile",
                "Nothing was saved, because the file {name} was made in the meantime.",
                name=e_invoice.file.name,
            )
        _enter_buyer(e_invoice, buyer, user)
        _prepare(hotel, Invoice.objects.filter(pk=invoice.pk), user)
        return e_invoice_of(invoice, hotel)


def remake_fatturapa(
    *, file: FatturaPaFile, buyer: InvoiceParty, renews_seller: bool = False, user: User | None
) -> FatturaPaFile:
    """In place of a file that was refused or not sent: the same number and date, under a new name.

    With `renews_seller`, the hotel's details are those of today's set-up.
    """
    invoice = file.invoice
    with locked_hotel() as hotel:
        e_invoice = e_invoice_of(invoice, hotel)
        if e_invoice.file != file:
            raise Stale(
                "fatturapa_replaced_meanwhile",
                "Nothing was saved, because {name} has been made again already.",
                name=file.name,
            )
        _enter_buyer(e_invoice, buyer, user)
        if renews_seller:
            _details(invoice, user, seller=e_invoice.seller_today).save()
        e_invoice = e_invoice_of(invoice, hotel)
        if gaps := gaps_in(e_invoice.particulars(Standard.FATTURAPA), Standard.FATTURAPA):
            raise cannot_be_made(State(Standard.FATTURAPA, is_ready=False, gaps=gaps, is_expected=True))
        [made] = _store_files(hotel, [e_invoice], user)
    return made


def cannot_be_made(state: State) -> Refusal:
    if state.can_be_made:
        return Refusal("e_invoice_not_made", "The {standard} is not made yet.", standard=state.standard)
    return Refusal(
        "e_invoice_lacks_details",
        "The {standard} cannot be made. {gaps}",
        standard=state.standard,
        gaps=str(state.gaps),
    )


def _enter_buyer(e_invoice: EInvoice, buyer: InvoiceParty, user: User | None) -> None:
    if not e_invoice.as_issued:
        raise cannot_be_made(e_invoice.states[0])
    name = e_invoice.buyer.name
    # Which word is the surname may be put right, and so may their order.
    if sorted(fold(buyer.name).split()) != sorted(fold(name).split()):
        raise Refusal(
            "e_invoice_to_another_name",
            "The name stays as it is printed: {name}. Another takes a credit note and a new invoice.",
            name=name,
        )
    buyer = replace(buyer, name=name)
    if buyer != e_invoice.buyer:
        _details(e_invoice.invoice, user, buyer=buyer).save()


def _prepare(hotel: LockedHotel, invoices: QuerySet[Invoice], user: User | None) -> None:
    EInvoiceDetails.objects.bulk_create(
        _details(each.invoice, user, seller=each.completed_seller)
        for each in e_invoices_of(invoices, hotel)
        if _waits_for_seller(each)
    )
    if Standard.FATTURAPA in standards_of(hotel):
        due = [each for each in e_invoices_of(invoices, hotel) if each.state(Standard.FATTURAPA).can_be_made]
        _store_files(hotel, due, user)


def _waits_for_seller(e_invoice: EInvoice) -> bool:
    """The hotel's details were entered only after it was issued, and nothing else is lacking."""
    standards = [state.standard for state in e_invoice.states if state.can_be_made]
    return any(
        missing_details(e_invoice.particulars(standard).seller, standard, is_seller=True)
        for standard in standards
    )


def _details(invoice: Invoice, user: User | None, **parties: InvoiceParty) -> EInvoiceDetails:
    return EInvoiceDetails(invoice=invoice, at=timezone.now(), user=user, **msgspec.to_builtins(parties))


def _store_files(
    hotel: LockedHotel, e_invoices: Sequence[EInvoice], user: User | None
) -> list[FatturaPaFile]:
    treatment = current_treatment()
    files = []
    for e_invoice, serial in zip(e_invoices, take_serials(hotel, len(e_invoices)), strict=True):
        particulars = e_invoice.particulars(Standard.FATTURAPA)
        name = fatturapa_name(particulars.seller, serial)
        xml = fatturapa_xml(particulars, treatment, serial).decode()
        files.append(
            FatturaPaFile(invoice=e_invoice.invoice, name=name, xml=xml, at=timezone.now(), user=user)
        )
    return FatturaPaFile.objects.bulk_create(files)
