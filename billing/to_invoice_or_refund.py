"""What waits after a stay is over: charges without an invoice, and money that was paid too much."""

from datetime import date

from django.db.models import Exists, OuterRef, Q, QuerySet

from billing.folios import bill_folios
from billing.models import Folio
from reservations.models import BlockLine, Stay


def folios_to_invoice_or_refund(today: date) -> QuerySet[Folio]:
    """Folios whose guests have left or cancelled, with charges to invoice or money to refund."""
    holding = Stay.objects.filter(status__in=Stay.HOLDING)
    has_stays = Exists(holding.filter(reservation=OuterRef("reservation")))
    group_has_stays = Exists(holding.filter(reservation__block=OuterRef("block")))
    held_rooms = BlockLine.objects.filter(departure__gt=today, block__release_on__gt=today)
    group_holds_rooms = Exists(held_rooms.filter(block=OuterRef("block")))
    is_over = ~has_stays & ~group_has_stays & ~group_holds_rooms
    return bill_folios().filter(is_over, Q(balance__lt=0) | ~Q(uninvoiced=0)).order_by("-id")
