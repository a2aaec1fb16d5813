from datetime import date, time, timedelta

from django.utils import timezone

from resort.core.models import Property


def local_time(house: Property) -> time:
    return timezone.now().astimezone(house.zone).time()


def calendar_date(house: Property) -> date:
    return timezone.now().astimezone(house.zone).date() + timedelta(house.days_off_calendar)


def due_business_date(house: Property, *, ago: timedelta = timedelta()) -> date:
    """The day that the wall clock says it is: yesterday's date holds until the cut-off."""
    moment = (timezone.now() - ago).astimezone(house.zone)
    return moment.date() + timedelta(house.days_off_calendar - (moment.time() < house.cut_off))
