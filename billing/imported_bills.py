"""Keeps billing in step with imported reservations, for as long as staff have not touched them."""

from collections import defaultdict
from datetime import date
from decimal import Decimal

from django.db.models import Exists, F, OuterRef, Q

from billing.ledger import Ledger, open_ledger
from billing.models import Folio, Line, Method, Payment, Posting
from billing.night_postings import post_stays
from billing.payment_allocation import left_of_payments
from billing.routing import Routing
from billing.stay_change_corrections import withdraw
from reservations.models import Reservation, Stay
from reservations.pricing.quote import ZERO
from resort_core.bulk_writes import batches

_UNTOUCHED = Q(reservation__batch__isnull=False, reservation__staff_changed_at=None)


def update_imported_bills() -> None:
    """A stay that an import ends was settled in the old system, so nothing of it remains on a bill."""
    with open_ledger(None) as ledger:
        ledger.corrects_history = True
        for stays in batches(_stays_out_of_step(), 500):
            in_house = [stay for stay in stays if stay.status == Stay.Status.IN_HOUSE]
            gone = Posting.objects.filter(stay__in=set(stays) - set(in_house), is_withdrawn=False)
            withdraw(ledger, list(gone))
            post_stays(ledger, in_house, through=date.min, afresh=True)
            carry_over_deposits(ledger, {stay.reservation: _deposit_held(stay) for stay in stays})


def _stays_out_of_step() -> list[Stay]:
    """Those whose bill may differ from what the import says."""
    untouched = Folio.objects.filter(_UNTOUCHED)
    billed = untouched.exclude(balance=0, uninvoiced=0).values("reservation")
    # Nearly all coming stays have their deposit on the bill and nothing else, which is as it should be.
    in_step = untouched.filter(~has_lines(), balance=-F("reservation__deposit_paid")).values("reservation")
    stays = Stay.objects.select_related("reservation", "guest")
    stays = stays.exclude(status=Stay.Status.CONFIRMED, reservation__in=in_step)
    with_deposit = stays.filter(_UNTOUCHED, status__in=Stay.LIVE, reservation__deposit_paid__gt=0)
    return list({*stays.filter(reservation__in=billed), *with_deposit})


def has_lines() -> Exists:
    return Exists(Line.objects.filter(folio=OuterRef("pk")))


def _deposit_held(stay: Stay) -> Decimal:
    deposit: Decimal = stay.reservation.deposit_paid
    return max(deposit, ZERO) if stay.is_holding else ZERO


def carry_over_deposits(ledger: Ledger, deposits: dict[Reservation, Decimal]) -> None:
    """Where a bill has another amount carried over, takes that back and enters this one."""
    routing = Routing(deposits)
    earlier = defaultdict(list)
    payments = []
    routing.open_first_folios()
    for payment in Payment.objects.filter(folio__reservation__in=deposits, method=Method.CARRIED_OVER):
        earlier[payment.folio_id].append(payment)
    for reservation, deposit in deposits.items():
        folio = routing.folio(reservation.pk, None)
        left = left_of_payments(earlier[folio.pk])
        if sum(left.values()) == deposit:
            continue
        for old, amount in left.items():
            if amount:
                payments.append(Payment(folio=folio, method=Method.CARRIED_OVER, amount=-amount, source=old))
        if deposit:
            payments.append(Payment(folio=folio, method=Method.CARRIED_OVER, amount=deposit))
    ledger.receive(payments)
