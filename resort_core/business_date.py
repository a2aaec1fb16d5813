"""The property's own clock and calendar, and the business date that they call for."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.utils import timezone

from resort_core.data_folder import DEMO_SHIFT
from resort_core.models import Property


def local_time(hotel: Property) -> time:
    return timezone.now().astimezone(hotel.zone).time()


def calendar_shift() -> timedelta:
    """Nothing, except in a demo that replays a history."""
    path = settings.RESORT_HOME / DEMO_SHIFT
    return timedelta(int(path.read_text())) if path.exists() else timedelta()


def calendar_date(hotel: Property) -> date:
    return timezone.now().astimezone(hotel.zone).date() + calendar_shift()


def next_cut_off(hotel: Property) -> datetime:
    now = timezone.now().astimezone(hotel.zone)
    day = now.date() if now.time() < hotel.cut_off else now.date() + timedelta(1)
    return datetime.combine(day, hotel.cut_off, hotel.zone)


def due_business_date(hotel: Property, *, ago: timedelta = timedelta()) -> date:
    """The day that the wall clock says it is: yesterday's date holds until the cut-off."""
    return business_dates(hotel)(timezone.now() - ago)


def business_dates(hotel: Property) -> Callable[[datetime], date]:
    """Gives the business date of any moment. It reads the calendar's shift once, so it serves for many."""
    shift = calendar_shift()
    zone = hotel.zone

    def date_of(moment: datetime) -> date:
        local = moment.astimezone(zone)
        day = local.date() + shift
        return day - timedelta(1) if local.time() < hotel.cut_off else day

    return date_of
