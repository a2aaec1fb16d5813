"""What undoing an import does to its bills: a carried-over deposit is deleted or reversed."""

from django.db.models import Exists, OuterRef, QuerySet

from billing.imported_bills import carry_over_deposits, has_lines
from billing.ledger import open_ledger
from billing.models import Entry, Folio, Method, Payment, Posting
from billing.stay_change_corrections import withdraw
from reservations.models import Reservation
from reservations.pricing.quote import ZERO
from resort_core.bulk_writes import batches


def undo_imported_bills(reservations: QuerySet[Reservation]) -> set[int]:
    """For untouched reservations whose import is undone. Returns those whose bills stay in the journal.

    A deposit that no closed day has counted goes with the import that carried it over. Any other bill is
    brought to nothing by new lines.
    """
    with open_ledger(None) as ledger:
        ledger.corrects_history = True
        folios = Folio.objects.filter(reservation__in=reservations)
        closed = Payment.objects.exclude(posted_on=ledger.today, method=Method.CARRIED_OVER)
        is_counted = Exists(closed.filter(folio=OuterRef("pk"))) | has_lines()
        staying = {pk for pk in folios.filter(is_counted).values_list("reservation", flat=True) if pk}
        for batch in batches(sorted(staying), 500):
            withdraw(ledger, list(Posting.objects.filter(stay__reservation__in=batch, is_withdrawn=False)))
            carry_over_deposits(ledger, dict.fromkeys(Reservation.objects.filter(pk__in=batch), ZERO))
        going = [pk for pk, owner in folios.values_list("pk", "reservation") if owner not in staying]
        for batch in batches(going, 500):
            Entry.objects.filter(folio__in=batch).delete()
            Payment.objects.filter(folio__in=batch).exclude(source=None).delete()
            Payment.objects.filter(folio__in=batch).delete()
            Folio.objects.filter(pk__in=batch).delete()
    return staying
