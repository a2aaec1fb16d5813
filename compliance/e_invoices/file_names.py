"""The names of FatturaPA files. The exchange system takes a name only once, even if it refused the file.

A name ends in a counter, written as five digits or letters. The counter never lags behind a clock, so it
is past the names that a restored backup has forgotten, and past the low numbers of an old system.
"""

from datetime import UTC, datetime, timedelta
from string import ascii_uppercase, digits

from django.utils import timezone

from billing.invoices.party import InvoiceParty
from compliance.e_invoices.formats.fatturapa_parties import sender_code
from compliance.models.e_invoices import FatturaPaCounter
from reservations.lock import LockedHotel, locked_hotel
from resort_core.duties import Duty
from resort_core.models import Property

# Five places last until 2077 at this pace.
_CLOCK_START = datetime(2020, 1, 1, tzinfo=UTC)
_TICK = timedelta(seconds=30)
_PLACES = 5
_SIGNS = digits + ascii_uppercase
# Many files at once take the counter ahead of the clock. A restore allows for this many.
_SKIPPED_BY_RESTORE = 20_000


def take_serials(hotel: LockedHotel, count: int) -> list[str]:
    return [_in_signs(number) for number in _take(count)] if count else []


def fatturapa_name(seller: InvoiceParty, serial: str) -> str:
    return f"IT{sender_code(seller)}_{serial}.xml"


def skip_forgotten_names() -> None:
    """After a restore."""
    hotel = Property.objects.first()
    if hotel and hotel.has(Duty.FATTURAPA):
        with locked_hotel():
            _take(_SKIPPED_BY_RESTORE)


def _take(count: int) -> range:
    counter = FatturaPaCounter.current()
    first = max(counter.last + 1, (timezone.now() - _CLOCK_START) // _TICK)
    counter.last = first + count - 1
    counter.save()
    return range(first, first + count)


def _in_signs(number: int) -> str:
    base = len(_SIGNS)
    return "".join(_SIGNS[number // base**place % base] for place in reversed(range(_PLACES)))
