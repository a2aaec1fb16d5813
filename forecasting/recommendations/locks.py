"""Locking nights against recommendations, and unlocking them."""

from datetime import date, timedelta

from forecasting.audit_events import NightsLocked, NightsUnlocked
from forecasting.models import LockedNight
from reservations.lock import locked_hotel
from reservations.pricing.rate_calendar import check_period, whole_calendar
from resort_core import audit
from resort_core.dates import Span, nights_between
from resort_core.models import User
from resort_core.refusals import Refusal


def lock_nights(*, first: date, last: date, user: User | None) -> int:
    """Their prices stay as they are now. Returns how many were not locked before."""
    check_period(first, last)
    with locked_hotel() as hotel:
        if last < hotel.business_date:
            raise Refusal("rate_nights_over", "Those nights are over.")
        first = max(first, hotel.business_date)
        locked = set(LockedNight.objects.filter(night__range=(first, last)).values_list("night", flat=True))
        nights = [night for night in nights_between(first, last + timedelta(1)) if night not in locked]
        if nights:
            LockedNight.objects.bulk_create(LockedNight(night=night) for night in nights)
            audit.record(whole_calendar(), NightsLocked(Span(first, last)), user=user)
    return len(nights)


def unlock_nights(*, first: date, last: date, user: User | None) -> int:
    """Returns how many were locked."""
    if last < first:
        check_period(first, last)
    with locked_hotel():
        count, _ = LockedNight.objects.filter(night__range=(first, last)).delete()
        if count:
            audit.record(whole_calendar(), NightsUnlocked(Span(first, last)), user=user)
    return count


def locked_periods(today: date) -> list[Span]:
    periods: list[Span] = []
    nights = LockedNight.objects.filter(night__gte=today).order_by("night")
    for night in nights.values_list("night", flat=True):
        follows = periods and (night - periods[-1].last).days == 1
        periods.append(Span(periods.pop().first if follows else night, night))
    return periods
