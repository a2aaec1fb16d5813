"""The DATEV batch: an independent reader gets the journal from it, and an adviser what they expect."""

import csv
import re
from collections import Counter
from contextlib import suppress
from datetime import UTC, date, datetime
from decimal import Decimal as D
from itertools import cycle
from random import Random

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from billing.company_accounts import enter_transfer
from billing.folios import bill_folios
from billing.invoices.credit_notes import credit_invoice
from billing.models import BillingSettings, Invoice, Line, Payment
from billing.payment_allocation import owed_on
from billing.payment_moves import move_payment
from billing.refunds import refund
from compliance.accounting import datev
from compliance.accounting.bookings import bookings_of
from compliance.accounting.datev_batch import datev_batch
from compliance.accounting.journal import MonthJournal
from compliance.accounting.month_figures import MonthFigures
from compliance.accounting.months import Month, months_of_the_books
from compliance.accounting.numbering import Numbering, start_from_chart
from compliance.models.accounting import AccountingSettings, ChartOfAccounts
from reservations.models import Board, ChargeCategory, ChargeKind, CityTax, Extra, TaxRate
from resort.workflows.check_in import check_in
from resort.workflows.check_out import check_out
from resort_core.models import Property
from resort_core.refusals import Refusal
from tests.billing.test_reconciliation import ACTIONS, Desk, taxes
from tests.support import files
from tests.support.bills import arrive, company, folio_of, invoice, pay, post, set_tax, set_terms
from tests.support.datev import OwnNumbers, read, totals
from tests.support.desk import pass_time, sell, stay_request
from tests.support.files import day

JUNE = Month(date(2025, 6, 1))
JULY = Month(date(2025, 7, 1))
START = datetime(2025, 6, 29, 10, tzinfo=UTC)
SKR03 = {"8300": (7, "1771"), "1711": (7, "1771"), "8400": (19, "1776"), "1718": (19, "1776")}


@pytest.fixture(autouse=True)
def end_of_june(books, clock, monkeypatch):
    monkeypatch.setattr(files, "TODAY", START.date())
    clock.now = START
    Property.objects.update(country="DE", business_date=START.date())


class BusyDesk(Desk):
    def folio(self):
        return self.any(bill_folios().order_by("id"))

    def do_move_payment(self):
        move_payment(
            payment=self.any(Payment.objects.all()), amount=self.amount(), to=self.folio(), user=None
        )

    def do_post_own_category(self):
        post(self.folio(), self.amount(), category=ChargeCategory.objects.get())

    def do_write_off(self):
        issued = self.any(Invoice.objects.filter(folio__receivable__gt=0))
        pay(issued.folio, min(self.amount(), issued.folio.receivable), "written_off", note="r")

    def do_pay_an_invoice(self):
        issued = self.any(Invoice.objects.filter(credits=None))
        pay(issued.folio, self.amount(), "transfer", invoice=issued)

    def do_transfer(self):
        unpaid = Invoice.objects.filter(folio__company=self.firm, credits=None)
        parts = {issued.pk: owed_on(issued) for issued in unpaid if owed_on(issued)}
        amount = sum(parts.values()) + self.amount()
        enter_transfer(company=self.firm, amount=amount, value_on=day(0), parts=parts, note="", user=None)


def test_accountant_export_balances(clock):
    actions = sorted({*ACTIONS, *(name for name in vars(BusyDesk) if name.startswith("do_"))})
    seen = Counter()
    is_taxed = cycle([False, True, True])

    # A seed cannot be made simpler, so a failure is not shrunk.
    @settings(max_examples=6, phases=[Phase.generate])
    @given(taxes, st.integers(0, 10**9))
    def across_the_months_end(rates, seed):
        random = Random(seed)
        clock.now = START
        with transaction.atomic():
            for kind, (percent, included) in zip(ChargeKind, rates, strict=True):
                set_tax(kind, percent, included=included)
            parking = ChargeCategory.objects.create(name="Parking")
            TaxRate.objects.create(kind="other", category=parking, percent=20, valid_from=day(-9))
            Board.objects.filter(code="HB").update(price=D("17.35"), is_active=True)
            CityTax.objects.create(valid_from=day(-9), amount=D("1.15"), is_taxed=random.random() < 0.5)
            BillingSettings.objects.update(advances_are_taxed=next(is_taxed))
            set_terms(fee_percent=D("66.6"))
            garage = Extra.objects.create(name="Garage", price=D("3.33"), basis="night", category=parking)
            desk = BusyDesk(random, clock, [garage.pk])
            # A deposit for the stay that begins on the month's last day.
            pay(folio_of(desk.stays[-1]), desk.amount() + 120, "transfer")
            for _ in range(4):
                for action in [*random.choices([*actions, "do_invoice", "do_pay"], k=9), "do_sleep"]:
                    with suppress(Refusal):
                        getattr(desk, action)()
            check_every_month(seen)
            transaction.set_rollback(True)

    across_the_months_end()
    for kind in ("advances", "paid:written_off", "revenue:category", "rounding", "receivables", "2025-07"):
        assert any(key.startswith(kind) for key in seen), kind


def check_every_month(seen):
    hotel = Property.current()
    for vat in ("automatic", "keys", "net"):
        own = OwnNumbers(vat)
        open_items = Counter()
        for month in months_of_the_books(hotel):
            legs = own.check(month, own.batch(month))
            most_rounding = D("0.01") * (Line.objects.count() + Invoice.objects.count())
            for leg in legs:
                if leg["Konto"] == own.numbers["receivables"]:
                    open_items[leg["Belegfeld 1"]] += leg["Betrag"]
                if leg["Konto"] == own.numbers["rounding"]:
                    assert abs(leg["Betrag"]) <= most_rounding
        # The adviser's open items are Resort's unpaid invoices.
        listed = MonthFigures(Month.of(hotel.business_date), hotel).open_invoices.rows
        assert {key: owed for key, owed in open_items.items() if owed} == {row[0]: row[-1] for row in listed}
    for month in months_of_the_books(hotel):
        figures = MonthFigures(month, hotel)
        assert not any(difference for *_, difference in figures.ties().rows)
        movement = figures.movement()
        assert sum(amount for _, amount in movement.rows) == movement.total[1]
        seen.update([month.slug, *figures.journal.totals])


@pytest.mark.parametrize(("old", "new"), [(b"119,00", b"119,01"), (b'119,00;"S"', b'119,00;"H"')])
def test_accountant_export_balances_not_once_a_booking_is_altered(old, new):
    set_tax("other", 19)
    post(folio_of(arrive()), 119)
    own = OwnNumbers("automatic")
    data = own.batch(JUNE)
    own.check(JUNE, data)
    with pytest.raises(AssertionError):
        own.check(JUNE, data.replace(old, new))


def test_no_batch_is_made_that_differs_from_the_journal():
    pay(folio_of(arrive()), 50)
    journal = MonthJournal(JUNE, Property.current())
    journal.totals["paid:cash"] += 1
    with pytest.raises(Refusal, match="differ from the journal on paid:cash"):
        bookings_of(journal)


def in_skr03(month, **changes):
    start_from_chart(chart=ChartOfAccounts.SKR03, user=None)
    AccountingSettings.objects.update(adviser_number=29098, client_number=55003, **changes)
    bookings = bookings_of(MonthJournal(month, Property.current()))
    return datev_batch(month, bookings, Numbering.current(), timezone.now())


def rows_of(data):
    rows = list(csv.reader(data.decode("cp1252").splitlines(), delimiter=";"))[2:]
    return [(row[9], row[0], row[1], row[6], row[7], row[10]) for row in rows]


def test_a_stay_across_the_months_end_with_a_taxed_advance(clock):
    BillingSettings.objects.update(advances_are_taxed=True)
    set_tax("lodging", 7)
    CityTax.objects.create(valid_from=day(-9), amount=2)
    stay = sell(stay_request(1, 2, adults=1))
    folio = folio_of(stay)
    pay(folio, 160, "transfer")
    pass_time(clock, days=1)
    check_in(stay=stay, user=None)
    pass_time(clock, days=2)
    pay(folio, 44, "card")
    [*_, final] = check_out(stay=stay, user=None, invoice=True)

    june, july = in_skr03(JUNE), in_skr03(JULY)
    booking = stay.reservation.reference
    assert rows_of(june)[:2] == [
        ("2906", "160,00", "S", "1710", "1711", "INV-2025-00001"),
        ("2906", "160,00", "S", "1360", "1710", booking),
    ]
    # The advance is taxed in June, but for the 2.00 that city tax has used. The night adds no tax.
    assert totals(read(june)[1], SKR03)["1771"] == D("-10.34")
    assert totals(read(june)[1] + read(july)[1], SKR03) == {
        "1360": 204,
        "1590": -4,
        "8300": D("-186.92"),
        "1771": D("-13.09"),
        # Each of the two invoices has rounded its tax up.
        "2700": D("0.01"),
    }
    assert ("0207", "204,00", "S", "10000", "1410", final.number) in rows_of(july)


def test_credit_notes_refunds_and_write_offs_clear_under_the_invoices_number():
    set_tax("other", 19)
    folio = folio_of(arrive())
    post(folio, 238)
    issued = invoice(folio)
    payment = pay(folio, 200)
    pay(folio, 38, "written_off", note="Gone")
    credit_invoice(invoice=issued, amount=D(119), reason="Half", user=None)
    refund(payment=payment, amount=D(81), reason="Half", user=None)
    on_debtor = [row for row in rows_of(in_skr03(JUNE)) if "10000" in row]
    assert {row[5] for row in on_debtor} == {issued.number}
    assert "10000" not in totals(read(in_skr03(JUNE))[1], SKR03)
    assert totals(read(in_skr03(JUNE))[1], SKR03)["2400"] == 38


def test_one_transfer_for_many_invoices_is_one_line_on_the_bank():
    firm = company()
    issued = []
    for name in ("Ada Example", "Bo Example"):
        folio = folio_of(arrive(name=name))
        type(folio).objects.filter(pk=folio.pk).update(company=firm)
        post(folio, 100)
        issued.append(invoice(folio))
    parts = {each.pk: each.total for each in issued}
    enter_transfer(company=firm, amount=D(200), value_on=day(-2), parts=parts, note="", user=None)
    rows = rows_of(in_skr03(JUNE))
    assert [row[1] for row in rows if row[3] == "1360"] == ["200,00"]
    assert [row[5] for row in rows if row[4] == "10000"] == [each.number for each in issued]


def test_the_header_has_the_fiscal_year_and_does_not_lock_the_batch():
    post(folio_of(arrive()), 10)
    data = in_skr03(JUNE, first_month=11)
    header, _ = read(data)
    assert (header.berater, header.mandant, header.skr, header.festschreibung) == (
        "29098",
        "55003",
        "03",
        False,
    )
    assert data.split(b";")[12:16] == [b"20241101", b"4", b"20250601", b"20250630"]


HEADER = datev.Header(START, 1001, 1, date(2025, 1, 1), 4, *JUNE.days, "Hotel", "")


@given(st.text(max_size=90), st.text(max_size=50), st.integers(-(10**9), 10**9).filter(bool))
def test_what_the_reader_lets_through_is_right_too(text, reference, cents):
    row = datev.Row(D(cents) / 100, "10000", "8400", "", JUNE.first, reference, f'Müller "Łódź" €;{text}')
    data = datev.batch(HEADER, [row])
    assert data.count(b"\n") == data.count(b"\r\n") == data.count(b"\r") == 3
    assert b'"M\xfcller ""L\xf3dz"" \x80;' in data
    header, names, fields = csv.reader(data.decode("cp1252").split("\r\n")[:3], delimiter=";")
    assert (len(header), len(names), len(fields)) == (31, 125, 125)
    assert re.fullmatch(r"[0-9]+,[0-9]{2}", fields[0])
    assert re.fullmatch(r"[A-Za-z0-9$&%*+/-]{0,36}", fields[10])
    assert len(fields[13]) <= 60


def test_no_booking_is_zero():
    folio = folio_of(arrive())
    post(folio, 10)
    invoice(folio)
    pay(folio, 10)
    assert [row[1] for row in rows_of(in_skr03(JUNE))] == ["10,00"] * 3


def test_columns_and_quotes_are_those_of_the_format():
    with files.public_format("datev/columns-v13.csv").open(encoding="utf-8") as file:
        columns = list(csv.DictReader(file))
    row = datev.Row(D(1), "10000", "8400", "", JUNE.first, "R-1", "Text", JUNE.last)
    header, names, fields, _ = datev.batch(HEADER, [row]).decode("cp1252").split("\r\n")
    assert names.split(";") == [column["name"] for column in columns]
    assert [field.startswith('"') for field in fields.split(";")] == [c["type"] == "text" for c in columns]
    sample = files.public_format("datev/EXTF_Buchungsstapel_hotel.csv").read_text("cp1252").splitlines()[0]
    assert [field[:1] == '"' for field in header.split(";")] == [f[:1] == '"' for f in sample.split(";")]
