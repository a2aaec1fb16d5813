"""A simulated resort's bills: the last week's postings and invoices, and a few older debts."""

from copy import copy
from datetime import date, datetime, timedelta
from decimal import Decimal
from random import Random

from billing.charges import outlet_line
from billing.company_accounts import enter_transfer
from billing.day_close import record_day
from billing.folios import first_folio, set_payer
from billing.invoices.issue import invoice_folio
from billing.ledger import Ledger, open_ledger
from billing.line_taxes import tax_rows, total_of
from billing.models import BillingSettings, Folio, Invoice, Kind, Method, NightAudit, Payment
from billing.stay_charges import in_house, post_promised, post_stays, promised_lines
from reservations.models import Company, Stay
from resort_core.dates import nights_between
from resort_core.models import User

_DAYS_BILLED = 7
_DAYS_UNPAID = (130, 100, 70, 45, 12)
_DAYS_PAID_TOGETHER = (38, 33, 27)
_OUTLETS = ((Kind.RESTAURANT, "", 24, 120), (Kind.DRINKS, "Bar", 6, 40), (Kind.SPA, "Massage", 60, 110))


def install_invoice_settings(name: str) -> None:
    BillingSettings.objects.create(
        legal_name=f"{name} (simulated)",
        address="1 Example Road\n00000 Exampleton",
        tax_number="IT00000000000",
        email="desk@example.com",
        bank_details="Example Bank, IBAN IT00 X000 0000 0000 0000 0000 000",
        footer="A demo. This business and its invoices are simulated.",
    )


def post_past_nights() -> None:
    with open_ledger(None) as ledger:
        post_stays(ledger, list(in_house()))


def bill_the_past(user: User) -> None:
    random = Random(3)
    companies = list(Company.objects.exclude(kind=Company.Kind.PORTAL))
    stays = Stay.objects.select_related("reservation__guest", "guest").order_by("id")
    with open_ledger(user) as now:

        def ledger_on(day: date) -> Ledger:
            hotel = copy(now.hotel)
            hotel.business_date = day
            ledger = Ledger(hotel, user)
            ledger.corrects_history = True
            return ledger

        regular = random.choice(companies)
        paid_together: list[Invoice] = []
        for age in sorted({*_DAYS_UNPAID, *_DAYS_PAID_TOGETHER}, reverse=True):
            left = stays.filter(status=Stay.Status.STAYED, departure__lte=now.today - timedelta(age))
            unbilled = left.exclude(
                reservation__in=Folio.objects.exclude(reservation=None).values("reservation")
            )
            if stay := unbilled.order_by("-departure").first():
                ledger = ledger_on(stay.departure)
                folio = first_folio(stay.reservation)
                set_payer(folio, regular if age in _DAYS_PAID_TOGETHER else random.choice(companies))
                post_stays(ledger, [stay])
                _invoice(ledger, [stay], random)
                record_day(ledger.hotel)
                if age in _DAYS_PAID_TOGETHER:
                    paid_together += folio.invoices.all()
        start = now.today - timedelta(_DAYS_BILLED)
        came = stays.filter(status__in=(Stay.Status.IN_HOUSE, Stay.Status.STAYED), departure__gt=start)
        promised = promised_lines(list(came), now.hotel)
        for day in nights_between(start, now.today + timedelta(1)):
            ledger = ledger_on(day)
            _invoice(
                ledger, [s for s in promised if s.departure == day and s.status == Stay.Status.STAYED], random
            )
            if day < now.today:
                lines = post_promised(
                    ledger,
                    [line for lines in promised.values() for line in lines if max(line.date, start) == day],
                )
                _visit_outlets(
                    ledger, [stay for stay in promised if stay.arrival <= day < stay.departure], random
                )
                record_day(ledger.hotel)
                rooms = sum(stay.arrival <= day < stay.departure for stay in promised)
                at = datetime.combine(day + timedelta(1), now.hotel.cut_off, now.hotel.zone)
                NightAudit.objects.create(
                    day=day,
                    at=at,
                    rooms_in_house=rooms,
                    posted=total_of(tax_rows(lines, now.currency)),
                    not_arrived=0,
                    not_departed=0,
                    sizes=[],
                )
            ledger.write_journal()
    _pay_together(regular, paid_together, now.today)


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
        lines.append(
            outlet_line(ledger, first_folio(stay.reservation), kind, price, text=text, quantity=1, stay=stay)
        )
        ledger.protect(stay.reservation_id)
    ledger.post(lines)


def _invoice(ledger: Ledger, stays: list[Stay], random: Random) -> None:
    ledger.write_journal()
    for folio in (first_folio(stay.reservation) for stay in stays):
        if folio.balance > 0 and not folio.company_id:
            method = random.choice([Method.CASH, Method.CARD, Method.CARD, Method.CARD, Method.TRANSFER])
            ledger.receive([Payment(folio=folio, method=method, amount=folio.balance)])
        if folio.uninvoiced > 0:
            invoice_folio(ledger, folio)
    ledger.write_journal()
