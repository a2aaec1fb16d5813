"""Joining an online booking to the profile of a guest who is known already.

Anybody can type a known guest's address, so a booking begins with a profile of its own. The two become one
when somebody who reads that address's mail presses a button, or when staff say so.
"""

from django.db.models.functions import Lower
from django.utils.crypto import constant_time_compare, salted_hmac

from online.models import Booking
from reservations.edits import at_the_desk, log
from reservations.models import Guest, Reservation, Stay
from reservations.profiles import merge
from resort_core.models import User
from resort_core.refusals import Refusal
from resort_core.text import fold


def look_for_match(booking: Booking) -> None:
    """Under the lock. The oldest profile with the same address, and if there is one, the same name."""
    guest = booking.guest
    if not (guest and guest.email):
        return
    earlier_stays = Stay.objects.filter(reservation__guest=guest, status__in=Stay.SOLD)
    if earlier_stays.exclude(reservation=booking.reservation).exists():
        return
    older = Guest.objects.annotate(mailbox=Lower("email")).filter(pk__lt=guest.pk).order_by("id")
    same_address = list(older.filter(mailbox=guest.email.lower()))
    same_name = [known for known in same_address if is_same_name(known.name, booking.name)]
    booking.known_guest = next(iter(same_name or same_address), None)
    booking.save(update_fields=["known_guest"])


def proof_for(booking: Booking) -> str:
    """The secret for the mail. Empty where the address alone cannot settle it: families share one.

    It is bound to the address, so a mail that went to another one proves nothing.
    """
    guest = booking.guest
    known = booking.known_guest
    if not (guest and known and guest.email and guest.email.lower() == known.email.lower()):
        return ""
    if not is_same_name(known.name, booking.name):
        return ""
    text = f"{booking.token} {guest.email.lower()}"
    return salted_hmac("resort.returning_guest", text, algorithm="sha256").hexdigest()[:32]


def is_proven(booking: Booking, proof: str) -> bool:
    return bool(proof) and constant_time_compare(proof, proof_for(booking))


def join_by_proof(*, booking: Booking, proof: str) -> None:
    with at_the_desk():
        booking.refresh_from_db()
        if booking.has_open_match and is_proven(booking, proof):
            _join(booking, "The guest confirmed by mail that they are known here", None)


def decide_match(*, booking: Booking, known_id: int, is_same: bool, user: User) -> None:
    """`known_id` is the profile that staff were shown."""
    with at_the_desk():
        booking.refresh_from_db()
        if not (booking.has_open_match and booking.known_guest_id == known_id):
            raise Refusal("That was decided already. Nothing was changed.")
        if is_same:
            _join(booking, "Confirmed as a known guest", user)
        else:
            booking.known_guest = None
            booking.save(update_fields=["known_guest"])
            log(booking.reservation, "Not the known guest with the same e-mail address", user=user)


def _join(booking: Booking, text: str, user: User | None) -> None:
    known = booking.known_guest
    assert known and booking.guest
    has_stayed = Stay.objects.filter(reservation__guest=known, status=Stay.Status.STAYED).exists()
    merge(keep=known, drop=booking.guest, user=user)
    Reservation.objects.filter(pk=booking.reservation_id).update(repeat_guest=has_stayed)
    booking.refresh_from_db()
    log(booking.reservation, text, user=user)


def is_same_name(one: str, other: str) -> bool:
    """In any order, and with or without middle names."""
    shorter, longer = sorted((_words(one), _words(other)), key=len)
    return shorter == longer or (len(shorter) > 1 and shorter <= longer)


def _words(name: str) -> set[str]:
    return set(fold(name).replace(",", " ").split())
