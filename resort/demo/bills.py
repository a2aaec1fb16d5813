"""A simulated resort's bills: the last week's postings and invoices, and a few older debts."""

from collections import defaultdict
from copy import copy
from datetime import date, datetime, timedelta
from decimal import Decimal
from itertools import chain
from random import Random

from django.db.models import QuerySet

from billing.charges_by_hand import outlet_line
from billing.company_accounts import enter_transfer
from billing.folios import first_folio, set_payer
from billing.invoices.issue import invoice_folio
from billing.ledger import Ledger, open_ledger
from billing.line_totals import tax_rows, total_of
from billing.models import Entry, Folio, Invoice, Line, LineKind, Method, NightAudit, Payment
from billing.night_postings import post_promised, post_stays, promised_lines, stays_in_house
from reservations.models import Company, Stay
from resort.workflows.night_audit import record_day_for_reports
from resort_core.dates import nights_between
from resort_core.models import User

_DAYS_BILLED = 7
# How many days ago the guests left whose company still owes its invoice, or paid several at once.
_DAYS_UNPAID = (130, 100, 70, 45, 12)
_DAYS_PAID_TOGETHER = (38, 33, 27)
# Each a kind, a text, and the lowest and highest price.
_OUTLETS = (
    (LineKind.RESTAURANT, "", 24, 120),
    (LineKind.DRINKS, "Bar", 6, 40),
    (LineKind.SPA, "Massage", 60, 110),
)


def post_past_nights() -> None:
    with open_ledger(None) as ledger:
        post_stays(ledger, list(stays_in_house()))


def bill_the_past(user: User) -> None:
    """No page can bill a past day, so this calls the steps of the night audit and of check-out itself."""
    random = Random(3)
    companies = list(Company.objects.exclude(kind=Company.Kind.PORTAL))
    regular = random.choice(companies)
    with open_ledger(user) as today:
        _backdate_imported_deposits(today.today - timedelta(_DAYS_BILLED))
        paid_together: list[Invoice] = []
        for age in sorted({*_DAYS_UNPAID, *_DAYS_PAID_TOGETHER}, reverse=True):
            stay = _last_unbilled_stay(today.today - timedelta(age))
            if stay and age in _DAYS_PAID_TOGETHER:
                paid_together += _invoice_to_company(today, stay, regular, random)
            elif stay:
                _invoice_to_company(today, stay, random.choice(companies), random)
        _bill_last_week(today, random)
    _pay_together(regular, paid_together, today.today)


def _backdate_imported_deposits(day: date) -> None:
    """They must be in the books before the nights that use them up."""
    Payment.objects.update(posted_on=day)
    Entry.objects.update(day=day)


def _ledger_on(day: date, today: Ledger) -> Ledger:
    hotel = copy(today.hotel)
    hotel.business_date = day
    ledger = Ledger(hotel, today.user)
    ledger.corrects_history = True
    return ledger


def _stays() -> QuerySet[Stay]:
    return Stay.objects.select_related("reservation__guest", "guest").order_by("id")


def _last_unbilled_stay(left_by: date) -> Stay | None:
    billed = Folio.objects.exclude(reservation=None).values("reservation")
    left = _stays().filter(status=Stay.Status.STAYED, departure__lte=left_by)
    return left.exclude(reservation__in=billed).order_by("-departure").first()


def _invoice_to_company(today: Ledger, stay: Stay, company: Company, random: Random) -> list[Invoice]:
    ledger = _ledger_on(stay.departure, today)
    folio = first_folio(stay.reservation)
    set_payer(folio, company)
    post_stays(ledger, [stay])
    _settle_and_invoice(ledger, [stay], random)
    record_day_for_reports(ledger.hotel)
    return list(folio.invoices.all())


def _bill_last_week(today: Ledger, random: Random) -> None:
    start = today.today - timedelta(_DAYS_BILLED)
    came = _stays().filter(status__in=(Stay.Status.IN_HOUSE, Stay.Status.STAYED), departure__gt=start)
    promised = promised_lines(list(came), today.hotel)
    lines_by_day = defaultdict(list)
    for line in chain.from_iterable(promised.values()):
        # Nights before that week are posted on its first day.
        lines_by_day[max(line.date, start)].append(line)
    for day in nights_between(start, today.today + timedelta(1)):
        ledger = _ledger_on(day, today)
        leaving = [stay for stay in promised if stay.departure == day and stay.status == Stay.Status.STAYED]
        _settle_and_invoice(ledger, leaving, random)
        if day < today.today:
            staying = [stay for stay in promised if stay.arrival <= day < stay.departure]
            _close_day(ledger, lines_by_day[day], staying, random)
        ledger.write_journal()


def _close_day(ledger: Ledger, lines: list[Line], staying: list[Stay], random: Random) -> None:
    hotel = ledger.hotel
    posted = post_promised(ledger, lines)
    _visit_outlets(ledger, staying, random)
    record_day_for_reports(hotel)
    NightAudit.objects.create(
        day=ledger.today,
        at=datetime.combine(ledger.today + timedelta(1), hotel.cut_off, hotel.zone),
        rooms_in_house=len(staying),
        posted=total_of(tax_rows(posted, hotel.currency)),
        not_arrived=0,
        not_departed=0,
        sizes=[],
    )


def _pay_together(company: Company, invoices: list[Invoice], today: date) -> None:
    """With one transfer of last week, rounded up, so that the company has a credit."""
    parts = {invoice.pk: invoice.total for invoice in invoices}
    enter_transfer(
        company=company,
        amount=(sum(parts.values(), Decimal(0)) // 100 + 1) * 100,
        value_on=today - timedelta(6),
        parts=parts,
        note="Collective payment",
        user=None,
    )


def _visit_outlets(ledger: Ledger, stays: list[Stay], random: Random) -> None:
    lines = []
    for stay in random.sample(stays, len(stays) // 3):
        kind, text, low, high = random.choice(_OUTLETS)
        price = Decimal(random.randrange(2 * low, 2 * high)) / 2
        folio = first_folio(stay.reservation)
        lines.append(outlet_line(ledger, folio, kind, price, text=text, quantity=1, stay=stay))
        ledger.protect(stay.reservation_id)
    ledger.post(lines)


def _settle_and_invoice(ledger: Ledger, stays: list[Stay], random: Random) -> None:
    ledger.write_journal()
    for stay in stays:
        folio = first_folio(stay.reservation)
        if folio.balance > 0 and not folio.company_id:
            method = random.choice([Method.CASH, Method.CARD, Method.CARD, Method.CARD, Method.TRANSFER])
            ledger.receive([Payment(folio=folio, method=method, amount=folio.balance)])
        if folio.uninvoiced > 0:
            invoice_folio(ledger, folio)
    ledger.write_journal()
