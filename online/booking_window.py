"""The dates for which guests can book online: how soon, how far ahead, and for how long."""

from datetime import date, timedelta

from online.models import SiteSettings
from resort_core.business_date import calendar_date
from resort_core.models import Property
from resort_core.refusals import Refusal

MAX_DAYS_AHEAD = 730


class TooFarAhead(Refusal):
    pass


class TooLongOnline(Refusal):
    pass


def first_arrival(hotel: Property) -> date:
    """After midnight, last night is the desk's to sell."""
    return max(hotel.business_date, calendar_date(hotel))


def last_departure(hotel: Property) -> date:
    return first_arrival(hotel) + timedelta(MAX_DAYS_AHEAD)


def check_online_dates(arrival: date, departure: date, hotel: Property, site: SiteSettings) -> None:
    first = first_arrival(hotel)
    if arrival < first:
        raise Refusal(
            "online_arrival_too_early", "The earliest arrival is {day}.", day=first, field="arrival"
        )
    require_a_night(arrival, departure)
    last = last_departure(hotel)
    if departure > last:
        raise TooFarAhead(
            "online_departure_too_late", "The latest departure is {day}.", day=last, field="departure"
        )
    if (departure - arrival).days > site.max_nights:
        raise TooLongOnline(
            "online_stay_too_long",
            "For more than {count} nights, please ask us for an offer.",
            count=site.max_nights,
            field="departure",
        )


def require_a_night(arrival: date, departure: date) -> None:
    """Day use is the desk's to sell."""
    if departure <= arrival:
        raise Refusal("stay_without_a_night", "The departure must be after the arrival.", field="departure")
