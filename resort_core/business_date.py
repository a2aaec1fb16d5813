from datetime import date, time, timedelta

from django.utils import timezone

from resort_core.models import Property


def local_time(hotel: Property) -> time:
    return timezone.now().astimezone(hotel.zone).time()


def calendar_date(hotel: Property) -> date:
    return timezone.now().astimezone(hotel.zone).date() + timedelta(hotel.days_off_calendar)


def due_business_date(hotel: Property, *, ago: timedelta = timedelta()) -> date:
    """The day that the wall clock says it is: yesterday's date holds until the cut-off."""
    moment = (timezone.now() - ago).astimezone(hotel.zone)
    return moment.date() + timedelta(hotel.days_off_calendar - (moment.time() < hotel.cut_off))
