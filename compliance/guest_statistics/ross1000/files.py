"""Making a period's file, which records who was in it, and building it again for a download."""

from datetime import date, timedelta

from django.db.models import Max
from django.utils import timezone

from compliance.guest_statistics.ross1000.draft import Draft
from compliance.models.guest_statistics import Ross1000File, Ross1000Guest, StatisticsSettings
from compliance.police.codes import require_tables
from reservations import lock
from reservations.on_the_books import first_night
from resort_core.bulk_writes import insert_rows, update_rows
from resort_core.calendar_periods import period_before
from resort_core.models import Property, User
from resort_core.refusals import Refusal

# A quarter. The lock is held while a file is made, and sales wait for it.
MOST_DAYS = 92
_STORED = ("occupant_id", "guest_type", "arrival", "departure", "removed_on")


def next_period(hotel: Property) -> tuple[date, date]:
    """From the day after the last file, or else from last month, up to yesterday."""
    yesterday = hotel.business_date - timedelta(1)
    if made := Ross1000File.objects.aggregate(last=Max("last"))["last"]:
        first = made + timedelta(1)
    else:
        last_month, _ = period_before(hotel.business_date)
        first = max(last_month, first_night() or yesterday)
    return min(first, yesterday), min(first + timedelta(MOST_DAYS - 1), yesterday)


def checked_draft(hotel: Property, first: date, last: date) -> Draft:
    if not StatisticsSettings.current().code:
        raise Refusal("ross1000_without_code", "The file needs the hotel’s code, which is in the settings.")
    require_tables()
    if last >= hotel.business_date:
        raise Refusal(
            "ross1000_day_open",
            "A file has only days that the night audit has closed. The last of them is {day}.",
            day=hotel.business_date - timedelta(1),
        )
    if not 0 <= (last - first).days < MOST_DAYS:
        raise Refusal("ross1000_period_too_long", "A file has from 1 to {most} days.", most=MOST_DAYS)
    return Draft(hotel, first, last)


def make_file(*, first: date, last: date, user: User | None, leave_out: int = 0) -> Ross1000File:
    """`leave_out` is how many persons the user has agreed to leave out."""
    with lock.locked_hotel() as hotel:
        draft = checked_draft(hotel, first, last)
        if draft.left_out > leave_out:
            raise Refusal(
                "ross1000_leaves_out",
                "No file was made. Complete who is listed, or agree to leave out {count}.",
                count=draft.left_out,
            )
        _record_guests(draft)
        return Ross1000File.objects.create(
            first=first,
            last=last,
            made_at=timezone.now(),
            user=user,
            arrivals=len(draft.arrivals),
            left_out=draft.left_out,
            removals=len(draft.removals),
            digest=draft.digest,
        )


def file_content(hotel: Property, file: Ross1000File) -> bytes | None:
    """As it was made. None once anything in it has changed."""
    draft = Draft(hotel, file.first, file.last)
    return draft.content if draft.digest == file.digest else None


def _record_guests(draft: Draft) -> None:
    guests = {guest.idswh: guest for guest in draft.removals}
    for idswh in draft.arrivals | draft.departures:
        guest = draft.on_record.get(idswh) or Ross1000Guest(idswh=idswh, occupant_id=draft.occupant_id(idswh))
        sent = draft.arrival_of(idswh)
        guest.guest_type = sent.tipoalloggiato
        guest.arrival = sent.arrivo
        guest.departure = draft.departures.get(idswh, guest.departure)
        guest.removed_on = None
        guests[idswh] = guest
    new = [(*_values(guest), guest.idswh) for guest in guests.values() if not guest.pk]
    insert_rows(Ross1000Guest, [*_STORED, "idswh"], new)
    update_rows(
        Ross1000Guest, _STORED, [(*_values(guest), guest.pk) for guest in guests.values() if guest.pk]
    )


def _values(guest: Ross1000Guest) -> list[object]:
    return [getattr(guest, name) for name in _STORED]
