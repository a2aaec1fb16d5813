"""Putting a stay's nights back on sale when it is cancelled, expires or is a no-show."""

from django.db.models import Value
from django.db.models.functions import Coalesce, Greatest

from reservations.models import Assignment, Night, Stay
from resort_core.models import Property


def release(stay: Stay, status: Stay.Status, hotel: Property) -> None:
    """Puts all its nights back on sale. A no-show's count as released on the day of arrival."""
    day = stay.arrival if status == Stay.Status.NO_SHOW else hotel.business_date
    nights = Night.objects.filter(stay=stay, released_on=None)
    # A night is never released before the day on which it was booked.
    released_on = Greatest(Value(day), Coalesce("booked_on", Value(day)))
    nights.update(released_on=released_on, release_reason=status)
    Assignment.objects.filter(stay=stay).delete()
    stay.status = status
    stay.room = None
    stay.is_locked = False
    stay.needs_room_because = None
    stay.cancelled_on = day if status == Stay.Status.CANCELLED else None
    stay.save()
