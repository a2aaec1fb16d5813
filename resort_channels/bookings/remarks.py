"""What staff must know about a booking. It is noted while the booking is followed, and stays until seen."""

from django.db.models import Q
from django.utils import timezone

from resort_channels.models import PortalBooking
from resort_core.phrases import Phrase
from resort_core.stored_facts import stored
from resort_core.stored_phrases import StoredPhrase

OVERSOLD = "oversold"


class Remarks(list[StoredPhrase]):
    def add(self, code: str, phrase: Phrase) -> None:
        remark = StoredPhrase.of(phrase, code)
        if remark not in self:
            self.append(remark)


def save_remarks(booking: PortalBooking, remarks: Remarks) -> None:
    """Trying a revision again repeats none."""
    made_already = booking.remarks.filter(Q(is_seen=False) | Q(at__gt=booking.received_at))
    known = list(made_already.values_list("data", flat=True))
    for data in map(stored, remarks):
        if data not in known:
            booking.remarks.create(data=data, at=timezone.now())


def save_state(booking: PortalBooking, state: PortalBooking.State) -> None:
    booking.state = state
    booking.needs_look = booking.is_open or booking.remarks.filter(is_seen=False).exists()
    booking.save()
