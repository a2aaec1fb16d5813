"""Closing a business date. It charges no fee, releases no room and checks nobody in or out."""

from datetime import date, time, timedelta

from django.db.models import Count, Q
from django.utils import timezone

from billing.closing import open_rooms, record_day
from billing.invoices.document import tax_rows, total_of
from billing.ledger import open_ledger
from billing.models import NightAudit
from billing.stay_charges import in_house, post_stays
from reservations import lists
from reservations.models import Stay
from resort.core.business_date import calendar_date, due_business_date, local_time
from resort.core.days import short
from resort.core.errors import Refusal
from resort.core.models import Property, User

EVENING = time(20)


def catch_up() -> Property:
    """Closes each day that the clock has passed. It never goes back, so a repeated hour does no harm."""
    while (house := Property.current()).business_date < due_business_date(house):
        close_day(day=house.business_date, user=None)
    return house


def is_early(house: Property) -> bool:
    """Guests may still come for tonight, which cannot be sold once the day is closed."""
    return house.business_date == calendar_date(house) and local_time(house) < EVENING


def is_late(house: Property) -> bool:
    """The workers are down, or the audit fails. They have had five minutes."""
    return house.business_date < due_business_date(house, ago=timedelta(minutes=5))


def close_day(*, day: date, user: User | None, accept_early: bool = False) -> NightAudit | None:
    """All or nothing. None if that day is closed already."""
    with open_ledger(user) as ledger:
        house, tomorrow = ledger.house, day + timedelta(1)
        if day < house.business_date:
            return None
        if day > min(house.business_date, calendar_date(house)):
            raise Refusal(f"{short(day)} has not begun yet.")
        if is_early(house) and not accept_early:
            raise Refusal(
                "It is not evening yet. Confirm that you want to close the day early.", field="accept_early"
            )
        stays = list(in_house())
        lines = post_stays(ledger, stays, through=day)
        record_day(house)
        unresolved = Stay.objects.filter(lists.is_overdue(tomorrow)).aggregate(
            not_arrived=Count("pk", filter=Q(status=Stay.Status.CONFIRMED)),
            not_departed=Count("pk", filter=Q(status=Stay.Status.IN_HOUSE)),
        )
        Property.objects.update(business_date=tomorrow)
        return NightAudit.objects.create(
            day=day,
            at=timezone.now(),
            user=user,
            rooms_in_house=sum(stay.departure > day for stay in stays),
            posted=total_of(tax_rows(lines, house.currency)),
            sizes=open_rooms(house),
            **unresolved,
        )
