"""Deleting what a visitor typed without finishing the booking, after two days."""

from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from billing.models import Folio
from online.models import Booking, CardPayment
from reservations.models import Night, Note, Reservation, Stay
from reservations.reservation_edits import locked_for_sales
from resort_core import audit

_KEPT_FOR = timedelta(days=2)


def delete_abandoned_holds() -> None:
    """With what the visitor typed. Their nights were only ever held, so the books do not change."""
    reservation = {"reservation": OuterRef("reservation")}
    abandoned = Booking.objects.filter(
        ~Exists(CardPayment.objects.filter(booking=OuterRef("pk")).exclude(state=CardPayment.State.UNPAID)),
        ~Exists(Stay.objects.filter(**reservation).exclude(is_online_hold=True, status=Stay.Status.EXPIRED)),
        ~Exists(Folio.objects.filter(**reservation)),
        ~Exists(Note.objects.filter(**reservation)),
        confirmed_at=None,
        created_at__lt=timezone.now() - _KEPT_FOR,
    )
    if not abandoned.exists():
        return
    with locked_for_sales():
        ids = list(abandoned.values_list("reservation", flat=True)[:200])
        audit.trail(*(Reservation(pk=pk) for pk in ids)).delete()
        CardPayment.objects.filter(booking__reservation__in=ids).delete()
        Booking.objects.filter(reservation__in=ids).delete()
        Night.objects.filter(stay__reservation__in=ids).delete()
        Stay.objects.filter(reservation__in=ids).delete()
        Reservation.objects.filter(pk__in=ids).delete()
