"""Which dates a person may enter for an inquiry, at the desk, on the booking site or through the API.

`enter_inquiry` and `correct_inquiry` enforce it. Forms ask too, so that all their errors show at once.
Mail, portals and imports are not asked: what they bring is kept as it came, for staff to check.
"""

from datetime import date

from online.booking_window import require_a_night
from resort_core.refusals import Refusal


def check_inquiry_dates(
    arrival: date | None,
    departure: date | None,
    *,
    today: date,
    stored_arrival: date | None = None,
    allows_day_use: bool = True,
) -> None:
    """Either date may be unknown. The arrival that an inquiry has already may have passed since."""
    if arrival and arrival < today and arrival != stored_arrival:
        raise Refusal("inquiry_arrival_past", "The arrival is in the past.", field="arrival")
    if not (arrival and departure):
        return
    if not allows_day_use:
        require_a_night(arrival, departure)
    if departure < arrival:
        raise Refusal("inquiry_dates_reversed", "The departure is before the arrival.", field="departure")
