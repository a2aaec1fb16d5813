"""What a transfer can pay on a bill: each unpaid invoice, and what each folio owes beyond its invoices."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate
from typing import NamedTuple

from django.db.models import Prefetch, Q

from billing.bank.payer_names import PayerName
from billing.bill import FolioStatement
from billing.deposits import deposits_of_all
from billing.folios import Owner, named_folios
from billing.line_totals import tax_rows, total_of
from billing.models import Folio, Invoice, Line
from billing.night_postings import lines_to_come
from billing.payment_allocation import owed_by_invoice
from reservations.models import Block, Reservation, Stay
from reservations.pricing.quote import ZERO
from reservations.stay_lists import listed_stays
from resort_core.models import Property


class BillId(NamedTuple):
    """One of the two is set. A company's account has neither."""

    reservation: int | None = None
    block: int | None = None

    @classmethod
    def of(cls, folio: Folio) -> "BillId":
        return cls(folio.reservation_id, folio.block_id)


@dataclass(frozen=True, eq=False)
class Due:
    # It is not saved if the bill has none yet.
    folio: Folio
    owed: Decimal
    invoice: Invoice | None = None
    # What is unpaid of the first instalment, of the first two, and so on.
    deposits: tuple[Decimal, ...] = ()

    def __str__(self) -> str:
        if self.invoice:
            return self.invoice.number
        return (
            f"{self.folio.owner}, folio {self.folio.number}"
            if self.folio.number > 1
            else str(self.folio.owner)
        )

    @property
    def bill(self) -> BillId:
        return BillId.of(self.folio)

    @property
    def key(self) -> str:
        """For a form. `bill_in` reads it."""
        ids = (*self.bill, self.folio.number, self.invoice and self.invoice.pk)
        return "-".join(str(each or 0) for each in ids)

    @property
    def payer_names(self) -> list[PayerName]:
        owner = self.folio.owner
        booker = owner.guest if isinstance(owner, Reservation) else None
        names = [PayerName.of(payer) for payer in (self.folio.payer, booker, owner.company) if payer]
        if self.invoice:
            names.append(PayerName.on(self.folio)._replace(text=self.invoice.buyer))
        return names

    def fits(self, amount: Decimal) -> bool:
        return amount == self.owed or amount in self.deposits


Dues = dict[BillId, list[Due]]


def bill_in(key: str) -> BillId:
    reservation, block, *_ = map(int, key.split("-"))
    return BillId(reservation or None, block or None)


def dues_of(bills: Collection[BillId], hotel: Property) -> Dues:
    """The queries do not grow with the bills, but for those that have both charges and nights to come."""
    if not bills:
        return {}
    reservations = Reservation.objects.select_related("guest", "company")
    owners: list[Owner] = [
        *reservations.filter(pk__in={bill.reservation or 0 for bill in bills}),
        *Block.objects.select_related("company").filter(pk__in={bill.block or 0 for bill in bills}),
    ]
    folios = _folios_by_bill(owners)
    to_come = _to_come_by_folio(bills, hotel)
    instalments = defaultdict(list)
    for row in deposits_of_all(owners, hotel):
        if row.unpaid:
            instalments[row.owner].append(row.unpaid)
    dues: Dues = {}
    for bill, own_folios in folios.items():
        deposits = tuple(accumulate(instalments[own_folios[0].owner]))
        dues[bill] = list(_dues(own_folios, to_come, deposits, hotel.currency))
    return dues


def _folios_by_bill(owners: Sequence[Owner]) -> dict[BillId, list[Folio]]:
    first_folios = [
        Folio(number=1, block=owner, company=owner.company)
        if isinstance(owner, Block)
        else Folio(number=1, reservation=owner)
        for owner in owners
    ]
    unsaved = {BillId.of(folio): folio for folio in first_folios}
    stored = named_folios().select_related("reservation__company", "block__company").filter(on_bills(unsaved))
    invoices = Prefetch("invoices", Invoice.objects.without_texts())
    found = defaultdict(list)
    for folio in stored.prefetch_related(invoices, "payments"):
        found[BillId.of(folio)].append(folio)
    return {bill: found[bill] or [folio] for bill, folio in unsaved.items()}


def on_bills(bills: Collection[BillId]) -> Q:
    """For a query of folios."""
    of_reservations = Q(reservation__in={bill.reservation for bill in bills})
    of_blocks = Q(block__in={bill.block for bill in bills})
    return of_reservations | of_blocks


def _to_come_by_folio(bills: Collection[BillId], hotel: Property) -> dict[tuple[BillId, int], list[Line]]:
    are_theirs = Q(reservation__in={bill.reservation for bill in bills})
    are_theirs |= Q(reservation__block__in={bill.block for bill in bills})
    found = defaultdict(list)
    for line in lines_to_come(listed_stays().filter(are_theirs, status__in=Stay.HOLDING), hotel):
        found[BillId.of(line.folio), line.folio.number].append(line)
    return found


def _dues(
    folios: list[Folio],
    to_come: dict[tuple[BillId, int], list[Line]],
    deposits: tuple[Decimal, ...],
    currency: str,
) -> Iterator[Due]:
    rests = [_beyond_invoices(folio, to_come[BillId.of(folio), folio.number], currency) for folio in folios]
    # A deposit is asked of the bill. It goes to the first folio that will have something to pay.
    takes_deposit = next((place for place, rest in enumerate(rests) if rest), 0)
    for place, (folio, rest) in enumerate(zip(folios, rests, strict=True)):
        if folio.receivable:
            owed = owed_by_invoice(folio.invoices.all(), folio.payments.all(), folio.receivable)
            yield from (Due(folio, amount, invoice) for invoice, amount in reversed(owed.items()) if amount)
        own_deposits = deposits if place == takes_deposit else ()
        if rest or own_deposits or not folio.receivable:
            yield Due(folio, rest, deposits=own_deposits)


def _beyond_invoices(folio: Folio, to_come: list[Line], currency: str) -> Decimal:
    if folio.uninvoiced:
        final_balance = FolioStatement(folio, to_come, currency).final_balance
    else:
        final_balance = folio.balance + total_of(tax_rows(to_come, currency))
    return max(Decimal(final_balance - folio.receivable), ZERO)
