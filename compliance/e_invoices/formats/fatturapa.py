"""Italy's XML invoice, schema 1.2.3. Five digits in a comment name a check of the exchange system, SdI."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from lxml import etree

from billing.invoices.particulars import InvoiceKind, Particulars
from billing.models import Method
from compliance.e_invoices.formats.elements import Element, document, element, two_places
from compliance.e_invoices.formats.fatturapa_parties import header, latin, transmission_format
from compliance.e_invoices.formats.net_lines import (
    CENT,
    NetInvoice,
    NetLine,
    RateGroup,
    Untaxed,
    earlier_invoices,
    in_cents,
)
from reservations.pricing.quote import ZERO

_NAMESPACE = "http://ivaservizi.agenziaentrate.gov.it/docs/xsd/fatture/v1.2"
_TYPES = {InvoiceKind.INVOICE: "TD01", InvoiceKind.ADVANCE: "TD02", InvoiceKind.CREDIT_NOTE: "TD04"}
_TRANSFER = "MP05"
# Nobody knows how a deposit from the old system was paid, and a write-off is no payment.
_MEANS: dict[str, str] = {
    Method.CASH: "MP01",
    Method.TRANSFER: _TRANSFER,
    Method.CARD: "MP08",
    Method.ONLINE: "MP08",
}
_LEGAL_REFERENCES = {
    "N1": "Escluso art. 15 DPR 633/72",
    "N2.2": "Non soggetto a IVA",
    "N4": "Esente art. 10 DPR 633/72",
}
_STAMP_DUTY = "2.00"
_STAMP_DUTY_ABOVE = Decimal("77.47")
_MOST_ORDER_CHARACTERS = 20


class Treatment(NamedTuple):
    """What the hotel's tax adviser decides."""

    # The code of the Natura.
    natures: dict[Untaxed, str]
    # What counts toward the threshold of the stamp duty.
    stamped: set[Untaxed]


def fatturapa_xml(invoice: Particulars, treatment: Treatment, serial: str) -> bytes:
    amounts = NetInvoice(invoice)
    version = transmission_format(invoice.buyer)
    return document(
        etree.Element(f"{{{_NAMESPACE}}}FatturaElettronica", versione=version, nsmap={"p": _NAMESPACE}),
        header(invoice.seller, invoice.buyer, serial),
        element(
            "FatturaElettronicaBody",
            _general(invoice, amounts, treatment),
            element(
                "DatiBeniServizi",
                *(_line(number, line, treatment) for number, line in enumerate(amounts.lines, start=1)),
                *(summary for group in amounts.groups for summary in _summaries(group, treatment)),
            ),
            _payments(invoice),
        ),
    )


def bears_stamp_duty(amounts: NetInvoice, treatment: Treatment) -> bool:
    return sum(line.net for line in amounts.lines if line.untaxed in treatment.stamped) > _STAMP_DUTY_ABOVE


def _general(invoice: Particulars, amounts: NetInvoice, treatment: Treatment) -> Element | None:
    stamp = element("DatiBollo", element("BolloVirtuale", "SI"), element("ImportoBollo", _STAMP_DUTY))
    reference = invoice.buyer.reference
    is_order = reference.isascii() and len(reference) <= _MOST_ORDER_CHARACTERS
    is_overpaid = invoice.kind is not InvoiceKind.CREDIT_NOTE and invoice.due < 0
    remarks = [
        invoice.booking,
        invoice.reason,
        "" if is_order else reference,
        f"Credito del cliente: {two_places(-invoice.due)} {invoice.currency}" if is_overpaid else "",
    ]
    return element(
        "DatiGenerali",
        element(
            "DatiGeneraliDocumento",
            element("TipoDocumento", _TYPES[invoice.kind]),
            element("Divisa", invoice.currency),
            element("Data", invoice.issued_on.isoformat()),
            element("Numero", invoice.number),
            stamp if bears_stamp_duty(amounts, treatment) else None,
            element("ImportoTotaleDocumento", two_places(amounts.total)),
            *(latin("Causale", remark, 200) for remark in remarks),
        ),
        element("DatiOrdineAcquisto", element("IdDocumento", reference if is_order else "")),
        *(
            element(
                "DatiFattureCollegate",
                element("IdDocumento", earlier.number),
                element("Data", earlier.issued_on.isoformat()),
            )
            for earlier in earlier_invoices(invoice)
        ),
    )


def _line(number: int, line: NetLine, treatment: Treatment) -> Element | None:
    row = line.row
    return element(
        "DettaglioLinee",
        element("NumeroLinea", str(number)),
        latin("Descrizione", f"{row.text} ({row.heading})" if row.heading else row.text, 1000),
        element("Quantita", f"{line.quantity}.00"),
        element("DataInizioPeriodo", row.first_day.isoformat()),
        element("DataFinePeriodo", row.last_day.isoformat()),
        element("PrezzoUnitario", f"{line.price:zf}"),
        element("PrezzoTotale", two_places(line.net)),
        element("AliquotaIVA", two_places(row.percent)),
        element("Natura", treatment.natures[line.untaxed] if line.untaxed else ""),
    )


def _summaries(group: RateGroup, treatment: Treatment) -> Iterator[Element | None]:
    if group.percent:
        for net, tax in _within_a_cent(group):
            yield _summary(group.percent, net, tax)
        return
    by_nature: dict[str, Decimal] = defaultdict(Decimal)
    for line in group.lines:
        assert line.untaxed
        by_nature[treatment.natures[line.untaxed]] += line.net
    for nature, net in by_nature.items():
        yield _summary(ZERO, net, ZERO, nature)


def _within_a_cent(group: RateGroup) -> list[tuple[Decimal, Decimal]]:
    """Nets and their taxes. In no summary may the tax be more than a cent off the net times the rate (00421).

    The journal's tax can be: gross prices, net prices and each advance were rounded apart. Then each of
    them gets a summary of its own, and takes one of the odd cents.
    """

    def tax_on(net: Decimal) -> Decimal:
        return in_cents(net * group.percent / 100)

    if abs(group.tax - tax_on(group.net)) <= CENT:
        return [(group.net, group.tax)]
    parts: dict[tuple[str, bool], Decimal] = defaultdict(Decimal)
    for row, net in group.lines:
        parts[row.deducts.number if row.deducts else "", row.is_included] += net
    nets = list(parts.values())
    gap = group.tax - sum(map(tax_on, nets))
    odd_cents = int(abs(gap) / CENT)
    nets += [ZERO] * (odd_cents - len(nets))
    cent = CENT.copy_sign(gap)
    return [(net, tax_on(net) + (cent if place < odd_cents else ZERO)) for place, net in enumerate(nets)]


def _summary(percent: Decimal, net: Decimal, tax: Decimal, nature: str = "") -> Element | None:
    return element(
        "DatiRiepilogo",
        element("AliquotaIVA", two_places(percent)),
        element("Natura", nature),
        element("ImponibileImporto", two_places(net)),
        element("Imposta", two_places(tax)),
        # Due at once.
        element("EsigibilitaIVA", "" if nature else "I"),
        element("RiferimentoNormativo", _LEGAL_REFERENCES.get(nature, "")),
    )


def _payments(invoice: Particulars) -> Element | None:
    """What was paid, up to the total. Only what is still to pay has a due date."""
    if invoice.kind is InvoiceKind.CREDIT_NOTE:
        return None
    details = []
    left = invoice.total
    for payment in invoice.payments:
        amount = min(payment.amount, left)
        left -= amount
        if amount and payment.method in _MEANS:
            paid_on = element("DataRiferimentoTerminiPagamento", payment.day.isoformat())
            details.append(_payment(_MEANS[payment.method], paid_on, amount))
    if invoice.due > 0:
        due_on = element("DataScadenzaPagamento", invoice.due_on.isoformat())
        details.append(_payment(_TRANSFER, due_on, invoice.due, invoice.iban))
    # TP02 is payment in full, and no instalments.
    return element("DatiPagamento", element("CondizioniPagamento", "TP02"), *details) if details else None


def _payment(means: str, day: Element | None, amount: Decimal, iban: str = "") -> Element | None:
    return element(
        "DettaglioPagamento",
        element("ModalitaPagamento", means),
        day,
        element("ImportoPagamento", two_places(amount)),
        element("IBAN", iban),
    )
