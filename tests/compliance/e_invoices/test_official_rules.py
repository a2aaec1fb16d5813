"""Documents from the real ledger, against the official schemas and rules, each with a control that fails."""

import re
from collections import Counter
from contextlib import suppress
from decimal import ROUND_HALF_UP
from decimal import Decimal as D
from io import BytesIO
from random import Random

import facturx
import pycountry
import pytest
from msgspec.structs import replace

from billing.invoices.credit_notes import credit_invoice
from billing.invoices.document import Document
from billing.invoices.mail import printed_pdf
from billing.invoices.missing_details import Standard
from billing.invoices.particulars import InvoiceReference, InvoiceRow, Particulars, RateTotal
from billing.models import BillingSettings, Folio, Invoice
from billing.refunds import refund
from compliance.e_invoices.files import pdf_of, xml_of
from compliance.e_invoices.formats.cii import factur_x_xml
from compliance.e_invoices.formats.fatturapa import Treatment, fatturapa_xml
from compliance.e_invoices.preparation import complete_recipient
from resort_core.countries import country_names
from resort_core.refusals import Refusal
from tests.billing.test_reconciliation import ACTIONS, Desk, fresh  # noqa: F401  (a fixture)
from tests.support.bills import (
    accounts,
    arrive,
    folio_of,
    invoice,
    pay,
    pdf_text,
    post,
    set_tax,
    set_terms,
    standing,
)
from tests.support.e_invoice_validators import cii_findings, fatturapa_findings, pdf_a_findings
from tests.support.e_invoices import (
    FOREIGN_GUEST,
    GERMAN_FIRM,
    ITALIAN_FIRM,
    ITALIAN_GUEST,
    PUBLIC_BODY,
    Figures,
    cii_figures,
    e_invoice,
    fatturapa_figures,
    lines_in,
    move_to,
    texts,
    xml,
)
from tests.support.files import day

# The validators are slow, and one database is enough for them.
pytestmark = [pytest.mark.usefixtures("books"), pytest.mark.own_database]

BUYERS = [ITALIAN_GUEST, ITALIAN_FIRM, FOREIGN_GUEST, GERMAN_FIRM, PUBLIC_BODY]
# Fixed seeds, so that the test can demand that they cover every kind of document.
SEEDS = range(6)


def printed_figures(issued):
    """Read from the finished text that the PDF lays out."""

    def amount(text):
        return D(re.sub("[^0-9.-]", "", text.replace("−", "-")) or 0)

    document = Document.of(issued)
    rates = {}
    for label, net, tax, _gross in document.taxes[1:]:
        percent = D(label.rstrip("%")) if label.endswith("%") else 0
        rates[percent] = (rates.get(percent, [0])[0] + amount(net), amount(tax))
    sums = {label: amount(text) for label, text, _ in document.sums}
    due = -sums["Left on your account"] if "Left on your account" in sums else sums.get("Amount due")
    rates = {percent: figures for percent, figures in rates.items() if any(figures)}
    return Figures(sums["Total"], rates, sums["Total"] if due is None else due)


def checked_figures(issued, random):
    """Of each of its e-invoices, once that has passed all rules."""
    name = e_invoice(issued).buyer.name
    buyer = random.choice(BUYERS)._replace(name=name, reference="PO 17", email="buyer@example.com")
    found = complete_recipient(invoice=issued, buyer=buyer.party(), user=None)
    for standard in found.standards:
        name, data = xml_of(found, standard)
        is_italian = standard is Standard.FATTURAPA
        assert (fatturapa_findings(name, data) if is_italian else cii_findings(data)) == []
        for quantity, price, amount in lines_in(data):
            assert (quantity * price).quantize(D("0.01"), ROUND_HALF_UP) == amount
        yield fatturapa_figures(data) if is_italian else cii_figures(data)


def features_of(issued):
    data = Particulars.of(issued)
    rows = data.rows
    sign = -1 if issued.credits_id else 1
    features = {
        "advance": issued.is_advance and not issued.credits_id,
        "credited advance": issued.is_advance and issued.credits_id,
        "credit note": not issued.is_advance and issued.credits_id,
        "several advances deducted": len({row.deducts.number for row in rows if row.deducts}) > 1,
        "deduction given back": issued.credits_id and any(row.deducts for row in rows),
        "gross and net": len({row.is_included for row in rows if row.percent}) > 1,
        "discount": any(sign * row.amount < 0 and not row.deducts for row in rows),
        "city tax": any(row.is_passed_through for row in rows),
        "other untaxed": any(not row.percent and not row.is_passed_through for row in rows),
        "zero total": not data.total,
        "partly paid": data.payments and data.due > 0,
        "overpaid": sign > 0 > data.due,
    }
    return [name for name, is_there in features.items() if is_there]


@pytest.mark.parametrize("country", ["IT", "DE"])
def test_einvoice_equals_pdf(fresh, clock, country):  # noqa: F811
    move_to(country)
    BillingSettings.objects.update(advances_are_taxed=True)
    seen = Counter()

    def a_few_days(random):
        rates = [(random.choice(["0", "5.5", "10", "22"]), random.random() < 0.7) for _ in range(5)]
        with fresh(rates) as extras:
            set_terms(fee_percent=D("66.6"))
            desk = Desk(random, clock, extras)
            for stay in desk.stays[1:] * 2:
                deposit = pay(folio_of(stay), desk.amount() * random.choice([1, 4]), "transfer")
            refund(payment=deposit, amount=min(deposit.amount, desk.amount()), reason="r", user=None)
            middle = random.choices([*ACTIONS, "do_allow", "do_post", "do_refund"], k=10)
            end = ["do_allow", "do_invoice", "do_credit", "do_pay", "do_pay"]
            for action in ["do_sleep", "do_sleep", *middle, *end]:
                with suppress(Refusal):
                    getattr(desk, action)()
            for folio in Folio.objects.all():
                with suppress(Refusal):
                    # So that a folio with only deposits has something to deduct them from.
                    post(folio, desk.amount() * random.choice([1, 10]), "spa")
                    invoice(folio)
                for issued in folio.invoices.filter(is_advance=False, credits=None):
                    with suppress(Refusal):
                        part = random.choice([None, desk.amount()])
                        credit_invoice(invoice=issued, amount=part, reason="r", user=None)
                check_folio(folio, random)

    def check_folio(folio, random):
        tax = Counter()
        total = 0
        for issued in folio.invoices.all():
            printed = printed_figures(issued)
            found = list(checked_figures(issued, random))
            assert found == [printed] * (1 if country == "IT" else 2)
            _, last_sum, _ = Document.of(issued).sums[-1]
            assert " ".join(last_sum.split()) in pdf_text(pdf_of(e_invoice(issued))[1])
            tax.update({percent: amount for percent, (_, amount) in printed.rates.items()})
            total += printed.total
            seen.update(features_of(issued))
        if not standing(folio, invoice=None):
            journal = accounts(folio=folio)
            booked = {D(name[4:]): -amount for name, amount in journal.items() if name.startswith("tax:")}
            assert {percent: amount for percent, amount in tax.items() if amount} == booked
            owed_or_paid = ("paid:", "guests", "receivables", "deposits")
            assert total == sum(amount for name, amount in journal.items() if name.startswith(owed_or_paid))
            seen["journal"] += 1

    for seed in SEEDS:
        a_few_days(Random(seed))
    assert len(seen) == 13, seen


@pytest.fixture
def stay_invoice():
    """Issues an invoice in a country: two rates, a part paid, and text that no format likes."""

    def issue(country, buyer, charges=1):
        move_to(country)
        folio = folio_of(arrive())
        post(folio, 45, "spa", text="Massage “Łukasz” <b>& 温泉 🙂 €5\uffff", quantity=3)
        for number in range(charges):
            post(folio, "7.77", "drinks", text=f"Bar {number}")
        pay(folio, 20, "card")
        return invoice(folio, buyer=buyer)

    set_tax("spa", 19)
    return issue


def test_the_rules_of_en_16931_and_xrechnung_can_fail(stay_invoice):
    data = xml(stay_invoice("DE", PUBLIC_BODY), Standard.XRECHNUNG)
    assert cii_findings(data) == []
    assert "BR-CO-15" in cii_findings(data.replace(b"GrandTotalAmount>142.77", b"GrandTotalAmount>142.78"))
    assert cii_findings(data.replace(b"<ram:BuyerReference>991-03730-19</ram:BuyerReference>", b"")) == [
        "BR-DE-15"
    ]
    assert cii_findings(data.replace(b"ram:LineOne", b"ram:Street"))[0].startswith("XSD")


def test_the_schema_and_the_checks_of_fatturapa_can_fail(stay_invoice):
    issued = stay_invoice("IT", FOREIGN_GUEST._replace(address=f"{'Długa ' * 30}4\n00-950 Łódź"))
    data = xml(issued, Standard.FATTURAPA)
    name = e_invoice(issued).file.name

    def after(old, new):
        assert old.encode() in data
        return fatturapa_findings(name, data.replace(old.encode(), new.encode()))

    assert fatturapa_findings(name, data) == []
    assert fatturapa_findings("invoice.xml", data) == ["00001"]
    assert after("Lukasz", "Łukasz")[0].startswith("XSD")
    assert after("<Imposta>21.55", "<Imposta>21.58") == ["00421"]
    assert after("<Quantita>3.00", "<Quantita>4.00") == ["00423"]
    assert after("<Natura>N2.2</Natura>", "") == ["00400", "00429"]
    assert after("<IdPaese>PL", "<IdPaese>IT") == ["00313"]


def test_a_rate_below_zero_and_odd_cents_from_many_advances_pass(stay_invoice):
    base = Particulars.of(stay_invoice("IT", ITALIAN_FIRM))

    def row(amount, percent, advance=None):
        deducts = advance and InvoiceReference(f"A-{advance}", day(-9))
        return InvoiceRow(
            text="Row",
            first_day=day(0),
            last_day=day(0),
            amount=D(amount),
            percent=D(percent),
            deducts=deducts,
        )

    # Each advance of 100.15 was invoiced with 9.10 of tax, nearly half a cent too little.
    rows = [row(1100, 10), row("-12.20", 22, 1), *(row("-100.15", 10, number) for number in range(1, 7))]
    rates = [RateTotal(D(10), D("453.70"), D("45.40")), RateTotal(D(22), D(-10), D("-2.20"))]
    final = replace(base, rows=rows, rates=rates, total=D("486.90"), due=D("486.90"), payments=[])
    expected = Figures(final.total, {rate.percent: (rate.net, rate.tax) for rate in rates}, final.due)
    italian = fatturapa_xml(final, Treatment({}, set()), "1")
    assert (fatturapa_findings("IT12345670017_1.xml", italian), fatturapa_figures(italian)) == ([], expected)
    assert len(texts(italian, "DatiFattureCollegate")) == 6
    assert (cii_findings(factur_x_xml(final)), cii_figures(factur_x_xml(final))) == ([], expected)


def test_every_country_is_one_that_the_rules_know(stay_invoice):
    base = Particulars.of(stay_invoice("DE", GERMAN_FIRM))
    unofficial = set(country_names()) - {country.alpha_2 for country in pycountry.countries}
    assert unofficial
    for code in unofficial:
        assert cii_findings(factur_x_xml(replace(base, buyer=replace(base.buyer, country=code)))) == []


def test_a_seller_with_only_a_tax_number_passes(stay_invoice):
    base = Particulars.of(stay_invoice("DE", FOREIGN_GUEST))
    seller = replace(base.seller, vat_number="", tax_code="181/815/08155")
    assert cii_findings(factur_x_xml(replace(base, seller=seller))) == []


def test_factur_x_is_pdf_a_3_with_its_xml_inside(stay_invoice, tmp_path):
    issued = stay_invoice("DE", GERMAN_FIRM._replace(language="de"), charges=30)
    credit_invoice(invoice=issued, amount=D(10), reason="Zu kalt & <laut>", user=None)
    for each in Invoice.objects.all():
        name, data = pdf_of(e_invoice(each))
        (tmp_path / name).write_bytes(data)
        printed = printed_pdf(Document.of(each)).data
        assert pdf_text(data) == pdf_text(printed)
        attached = facturx.get_xml_from_pdf(BytesIO(data))
        assert attached == ("factur-x.xml", xml(each, Standard.FACTUR_X))
    assert Document.of(issued).payment_code
    (tmp_path / "plain.pdf").write_bytes(printed)
    findings = pdf_a_findings(tmp_path)
    assert findings.pop("plain.pdf")
    assert findings == {"INV-2025-00001.pdf": [], "CN-2025-00001.pdf": []}
