"""Invented parties for e-invoices, and readers of the XML that share no code with the writers."""

from collections import Counter
from decimal import Decimal as D
from typing import NamedTuple

from lxml import etree

from billing.invoices.missing_details import Standard
from billing.invoices.recipient import Buyer
from billing.models import BillingSettings
from compliance.e_invoices.e_invoice import e_invoice_of
from compliance.e_invoices.files import xml_of
from compliance.e_invoices.preparation import prepare_e_invoice
from resort_core.models import Property

SELLERS = {
    "IT": {
        "legal_name": "Albergo Larice S.r.l.",
        "address": "Via dei Larici 1\n39100 Bolzano (BZ)",
        "tax_number": "IT12345670017",
        "rea": "BZ-123456",
        "share_capital": D(10_000),
        "shareholders": "SM",
        "iban": "IT60X0542811101000000123456",
    },
    "AT": {"address": "Lärchenweg 1\n6020 Innsbruck", "tax_number": "ATU12345675"},
    "DE": {
        "legal_name": "Hotel Lärche GmbH",
        "address": "Lärchenweg 1\n82467 Beispielstadt",
        "tax_number": "DE123456788",
        "iban": "DE89370400440532013000",
        "bic": "COBADEFFXXX",
    },
}
CONTACT = {"email": "desk@example.com", "phone": "+49 30 000000"}

ITALIAN_GUEST = Buyer("", "Via Verdi 2\n00100 Roma (RM)", "IT", tax_code="RSSMRA80A01H501U").named(
    "Mario", "Rossi"
)
ITALIAN_FIRM = Buyer(
    "Viaggi & Co. S.p.A.",
    "Via Po 3\n10100 Torino (TO)",
    "IT",
    vat_number="IT07654320212",
    pec="pec@example.it",
)
FOREIGN_GUEST = Buyer("", "ul. Długa 4\n00-950 Łódź", "PL").named("Łucja", "Żółć")
GERMAN_FIRM = Buyer("Reisen <Nord> GmbH", "Kai 5\n20095 Hamburg", "DE", vat_number="DE136695976")
PUBLIC_BODY = Buyer(
    "Amt für Beispiele", "Platz 6\n53111 Bonn", "DE", reference="991-03730-19", email="amt@example.de"
)


def move_to(country):
    Property.objects.update(country=country)
    BillingSettings.objects.update(**SELLERS[country], **CONTACT)


def e_invoice(issued):
    return e_invoice_of(issued, Property.current())


def xml(issued, standard):
    if standard is Standard.FATTURAPA:
        prepare_e_invoice(invoice=issued, user=None)
    return xml_of(e_invoice(issued), standard).data


def texts(data, path):
    """By local names, such as "Sede/CAP"."""
    steps = "/".join(f"{{*}}{name}" for name in path.split("/"))
    return [found.text for found in etree.fromstring(data).iterfind(f".//{steps}")]


class Figures(NamedTuple):
    """Below zero on a credit note, as in the books."""

    total: D
    # Each rate's net and tax.
    rates: dict
    due: D


def _number(node, name):
    return D(node.findtext(f".//{{*}}{name}"))


def _by_rate(summaries, sign):
    nets = Counter()
    taxes = Counter()
    for percent, net, tax in summaries:
        nets[percent] += sign * net
        taxes[percent] += sign * tax
    return {percent: (nets[percent], taxes[percent]) for percent in nets if nets[percent] or taxes[percent]}


def cii_figures(data):
    root = etree.fromstring(data)
    sign = -1 if root.findtext("{*}ExchangedDocument/{*}TypeCode") == "381" else 1
    summaries = [
        [_number(each, name) for name in ("RateApplicablePercent", "BasisAmount", "CalculatedAmount")]
        for each in root.iterfind(".//{*}ApplicableHeaderTradeSettlement/{*}ApplicableTradeTax")
    ]
    total = sign * _number(root, "GrandTotalAmount")
    return Figures(total, _by_rate(summaries, sign), sign * _number(root, "DuePayableAmount"))


def fatturapa_figures(data):
    root = etree.fromstring(data)
    sign = -1 if root.findtext(".//TipoDocumento") == "TD04" else 1
    summaries = [
        [_number(each, name) for name in ("AliquotaIVA", "ImponibileImporto", "Imposta")]
        for each in root.iter("DatiRiepilogo")
    ]
    total = sign * _number(root, "ImportoTotaleDocumento")
    owed = sum(map(D, root.xpath("//DettaglioPagamento[DataScadenzaPagamento]/ImportoPagamento/text()")))
    credits = root.xpath("//Causale[starts-with(., 'Credito del cliente')]/text()")
    due = owed - sum(D(text.split()[-2]) for text in credits)
    return Figures(total, _by_rate(summaries, sign), due if sign > 0 else total)


def lines_in(data):
    """Each line's quantity, price and amount, in either syntax."""
    root = etree.fromstring(data)
    names = ("BilledQuantity", "ChargeAmount", "LineTotalAmount")
    lines = root.findall(".//{*}IncludedSupplyChainTradeLineItem")
    if not lines:
        names = ("Quantita", "PrezzoUnitario", "PrezzoTotale")
        lines = root.findall(".//DettaglioLinee")
    return [[_number(line, name) for name in names] for line in lines]
