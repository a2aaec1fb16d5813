from datetime import date, timedelta

from django.utils import timezone

from resort.core.models import Property


def calendar_date(house: Property) -> date:
    return timezone.now().astimezone(house.zone).date() + timedelta(house.days_off_calendar)


def due_business_date(house: Property) -> date:
    """The day that the wall clock says it is: yesterday's date holds until the cut-off."""
    before_cut_off = timezone.now().astimezone(house.zone).time() < house.cut_off
    return calendar_date(house) - timedelta(before_cut_off)


def advance_business_date() -> Property:
    """Never goes back, so the hour that repeats when clocks change starts no second day."""
    house = Property.current()
    due = due_business_date(house)
    if house.business_date < due:
        Property.objects.filter(business_date__lt=due).update(business_date=due)
        house.refresh_from_db()
    return house
