"""Every movement of money is written through a `Ledger`, under the property's lock."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal

import msgspec
from django.db.models import Sum
from django.utils import timezone

from billing.audit_events import FolioEvent
from billing.day_a_line_counts_on import set_counted_on
from billing.journal_accounts import Position, positions
from billing.models import Entry, Folio, Line, Payment
from billing.models.payments import NEVER_RECEIVED
from reservations import lock
from reservations.models import Reservation
from resort_core import audit
from resort_core.bulk_writes import batches, update_rows
from resort_core.models import User
from resort_core.money import Money
from resort_core.staff.roles import Right


class Ledger:
    def __init__(self, hotel: lock.LockedHotel, user: User | None) -> None:
        self.hotel = hotel
        self.user = user
        self.today = hotel.business_date
        self.currency = hotel.currency
        self._touched: set[int] = set()
        # By folio, the money that has come or gone, which its advances have yet to follow.
        self.received: dict[int, Decimal] = defaultdict(Decimal)
        # An import says what happened in the old system, so its lines count on their own days.
        self.corrects_history = False

    def may(self, *rights: Right) -> bool:
        """Any of them. The system itself has every right."""
        return self.user is None or any(self.user.may(right) for right in rights)

    def money(self, amount: Decimal) -> Money:
        """For an event or a refusal."""
        return Money(amount, self.currency)

    def post(self, lines: Sequence[Line]) -> list[Line]:
        set_counted_on(lines, self.today, corrects_history=self.corrects_history)
        for line in lines:
            line.net = self._net_of(line)
            line.posted_on = self.today
            line.posted_at = timezone.now()
            line.user = self.user
        self.touch(line.folio_id for line in lines)
        return Line.objects.bulk_create(lines, batch_size=500)

    def _net_of(self, line: Line) -> Decimal:
        """A reversal takes back the very revenue that its line booked."""
        if line.reverses:
            booked: Decimal = line.reverses.net
            return -booked
        return line.tax.rounded_net(line.amount, self.currency)

    def receive(self, payments: Sequence[Payment]) -> list[Payment]:
        for payment in payments:
            payment.posted_on = self.today
            payment.posted_at = timezone.now()
            payment.user = self.user
            if payment.method not in NEVER_RECEIVED or payment.amount < 0:
                self.received[payment.folio_id] += payment.amount
        self.touch(payment.folio_id for payment in payments)
        return Payment.objects.bulk_create(payments, batch_size=500)

    def touch(self, folio_ids: Iterable[int]) -> None:
        """Their journal entries and balances are written when the ledger closes."""
        self._touched.update(folio_ids)

    def log(self, folio: Folio, event: FolioEvent) -> None:
        audit.record(folio, msgspec.structs.replace(event, folio=folio.name), user=self.user)
        self.protect(folio.reservation_id)

    def protect(self, reservation_id: int | None) -> None:
        """What was billed on purpose is safe from later imports."""
        untouched = Reservation.objects.filter(pk=reservation_id or 0, staff_changed_at=None)
        untouched.update(staff_changed_at=timezone.now())

    def write_journal(self) -> None:
        """Enters how far each folio has moved since its last entries, and brings its balance up to date."""
        for folio_ids in batches(sorted(self._touched), 500):
            current = positions(folio_ids, self.currency)
            Entry.objects.bulk_create(self._missing_entries(current))
            balances = [
                (position.balance, position.receivable, position.uninvoiced, folio_id)
                for folio_id, position in current.items()
            ]
            update_rows(Folio, ["balance", "receivable", "uninvoiced"], balances)
        self._touched.clear()

    def _missing_entries(self, current: dict[int, Position]) -> Iterator[Entry]:
        entered: dict[int, dict[str, Decimal]] = defaultdict(dict)
        entries = Entry.objects.filter(folio__in=list(current))
        for folio_id, account, amount in entries.values_list("folio", "account").annotate(Sum("amount")):
            entered[folio_id][account] = amount
        for folio_id, position in current.items():
            # An account that the folio has left altogether goes back to zero.
            accounts = dict.fromkeys(entered[folio_id], Decimal(0)) | position.accounts
            for account, amount in accounts.items():
                if change := amount - entered[folio_id].get(account, 0):
                    yield Entry(day=self.today, folio_id=folio_id, account=account, amount=change)


@contextmanager
def open_ledger(user: User | None) -> Iterator[Ledger]:
    with lock.locked_hotel() as hotel:
        ledger = Ledger(hotel, user)
        yield ledger
        if ledger.received:
            # Here, so that no way of paying can miss it. Issuing needs this module, hence the late import.
            from billing.advances.automatic_invoices import follow_payments

            follow_payments(ledger, ledger.received)
        ledger.write_journal()
