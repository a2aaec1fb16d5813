"""Deposit reminders and pre-arrival notes."""

from datetime import time, timedelta

from django.conf import settings
from django.db.models import Min
from django.utils import timezone

from billing.deposits import unpaid_deposits
from online.guest_links import booking_of, valid_bookings
from online.letters.dispatch import write_letter
from online.models import SiteSettings, Tally
from reservations import lock
from reservations.models import Reservation, Stay
from resort_core import outbox
from resort_core.business_date import calendar_date, local_time
from resort_core.models import Property

_DAYTIME = time(9), time(21)
# A guest who has just had the confirmation needs no reminder of it.
_QUIET = timedelta(days=1)


def is_daytime(hotel: Property) -> bool:
    return hotel.business_date == calendar_date(hotel) and _DAYTIME[0] <= local_time(hotel) < _DAYTIME[1]


def send_reminders() -> None:
    """Once a day, by day. Each is recorded with its mail, so a run that is cut short does no harm."""
    hotel = Property.current()
    now = timezone.now()
    today = hotel.business_date
    done = f"reminders:{hotel.business_date}"
    if not is_daytime(hotel):
        return
    if Tally.objects.filter(key=done).exists():
        return
    in_touch = valid_bookings().filter(revision__gt=0, confirmed_at__lte=now - _QUIET)
    due = [
        (row.owner, "deposit", row.due_on)
        for row in unpaid_deposits(hotel)
        if isinstance(row.owner, Reservation)
        and row.due_on <= today + timedelta(1)
        and (row.arrival or today) > today
    ]
    soon = today + timedelta(1), today + timedelta(SiteSettings.current().note_days)
    coming = Stay.objects.filter(status=Stay.Status.CONFIRMED, arrival__range=soon).values("reservation")
    first_days = Reservation.objects.filter(pk__in=coming, stays__status__in=Stay.SOLD).annotate(
        day=Min("stays__arrival")
    )
    due += [
        (reservation, "arrival", reservation.day) for reservation in first_days if reservation.day > today
    ]
    reachable = set(
        in_touch.filter(reservation__stays__status__in=Stay.EXPECTED).values_list("reservation", flat=True)
    )
    for reservation, kind, day in due:
        if reservation.pk in reachable:
            _remind(reservation, kind, f"{kind}:{day}")
    Tally.objects.get_or_create(key=done, defaults={"count": 1, "until": now + timedelta(days=2)})


def _remind(reservation: Reservation, kind: str, key: str) -> None:
    with lock.locked_hotel() as hotel:
        booking = booking_of(reservation)
        if booking and key not in booking.reminded and not _lacks_confirmation(reservation):
            booking.reminded.append(key)
            booking.save(update_fields=["reminded"])
            write_letter(kind, booking, hotel)


def _lacks_confirmation(reservation: Reservation) -> bool:
    """A letter about a change confirms the whole booking too."""
    letters = outbox.mail_about(reservation).filter(kind__in=("confirmation", "change"))
    states = {mail.state for mail in letters}
    # Without a mail server, the outbox is as far as any letter gets.
    arrived = "sent" if settings.SENDS_MAIL else "waiting"
    return bool(states) and not states & {"sent", arrived}
