"""Keeps billing in step with imported reservations, for as long as staff have not touched them."""

from collections import defaultdict
from datetime import date
from decimal import Decimal

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from billing.folios import Routing
from billing.ledger import Ledger, open_ledger
from billing.models import Entry, Folio, Line, Method, Payment, Posting
from billing.settlement import what_is_left
from billing.stay_charges import post_stays, withdraw
from reservations.models import Reservation, Stay
from reservations.pricing.quote import ZERO
from resort_core.bulk_writes import batches

_UNTOUCHED = Q(reservation__batch__isnull=False, reservation__staff_changed_at=None)


def follow_import() -> None:
    """A stay that an import ends was settled in the old system, so nothing of it remains on a bill."""
    with open_ledger(None) as ledger:
        ledger.corrects_history = True
        billed = Folio.objects.filter(_UNTOUCHED).exclude(balance=0, uninvoiced=0).values("reservation")
        # Nearly all coming stays have their deposit on the bill and nothing else, which is as it should be.
        is_in_step = Q(balance=-F("reservation__deposit_paid")) & ~Exists(
            Line.objects.filter(folio=OuterRef("pk"))
        )
        in_step = Folio.objects.filter(_UNTOUCHED, is_in_step).values("reservation")
        stays = Stay.objects.select_related("reservation", "guest")
        stays = stays.exclude(status=Stay.Status.CONFIRMED, reservation__in=in_step)
        with_deposit = stays.filter(_UNTOUCHED, status__in=Stay.LIVE, reservation__deposit_paid__gt=0)
        for part in batches(list({*stays.filter(reservation__in=billed), *with_deposit}), 500):
            in_house = [stay for stay in part if stay.status == Stay.Status.IN_HOUSE]
            gone = Posting.objects.filter(stay__in=set(part) - set(in_house), is_withdrawn=False)
            withdraw(ledger, list(gone))
            post_stays(ledger, in_house, through=date.min, afresh=True)
            _carry_over(
                ledger, {s.reservation: max(s.reservation.deposit_paid, ZERO) * s.is_holding for s in part}
            )


def give_up_bills(reservations: QuerySet[Reservation]) -> set[int]:
    """For untouched reservations whose import is undone. Returns those whose bills stay in the journal.

    A deposit that no closed day has counted goes with the import that carried it over. Any other bill is
    brought to nothing by new lines.
    """
    with open_ledger(None) as ledger:
        ledger.corrects_history = True
        folios = Folio.objects.filter(reservation__in=reservations)
        closed = Payment.objects.exclude(posted_on=ledger.today, method=Method.CARRIED_OVER)
        is_counted = Exists(closed.filter(folio=OuterRef("pk"))) | Exists(
            Line.objects.filter(folio=OuterRef("pk"))
        )
        staying = {pk for pk in folios.filter(is_counted).values_list("reservation", flat=True) if pk}
        for part in batches(sorted(staying), 500):
            withdraw(ledger, list(Posting.objects.filter(stay__reservation__in=part, is_withdrawn=False)))
            _carry_over(ledger, dict.fromkeys(Reservation.objects.filter(pk__in=part), ZERO))
        going = [pk for pk, owner in folios.values_list("pk", "reservation") if owner not in staying]
        for part in batches(going, 500):
            Entry.objects.filter(folio__in=part).delete()
            Payment.objects.filter(folio__in=part).exclude(source=None).delete()
            Payment.objects.filter(folio__in=part).delete()
            Folio.objects.filter(pk__in=part).delete()
    return staying


def _carry_over(ledger: Ledger, deposits: dict[Reservation, Decimal]) -> None:
    routing = Routing(deposits)
    earlier = defaultdict(list)
    payments = []
    routing.open_first_folios()
    for payment in Payment.objects.filter(folio__reservation__in=deposits, method=Method.CARRIED_OVER):
        earlier[payment.folio_id].append(payment)
    for reservation, deposit in deposits.items():
        folio = routing.folio(reservation.pk, None)
        left = what_is_left(earlier[folio.pk])
        row = {"folio": folio, "method": Method.CARRIED_OVER}
        if sum(left.values()) != deposit:
            payments += [Payment(amount=-amount, source=old, **row) for old, amount in left.items() if amount]
            payments += [Payment(amount=deposit, **row)] if deposit else []
    ledger.receive(payments)
