"""The dashboard's figures. Each is fetched only if a panel shows it."""

from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from functools import cached_property

from django.db.models import Sum

from forecasting.outlook import Outlook, current_outlook
from inquiries import queue
from inquiries.models import Inquiry
from reservations import housing, lists
from reservations.books import Sales, sales_by_night
from reservations.models import Reservation, Stay
from reservations.rooms import rooms_in_service
from resort.core import jobs
from resort.core.models import Job, Property
from resort.workflows.nightly import last_finished_run

_INQUIRIES_SHOWN = 8


@dataclass(frozen=True)
class Movements:
    stays: list[Stay]
    # The status of those who have yet to come to the desk.
    pending: Stay.Status

    @property
    def to_come(self) -> int:
        return sum(stay.status == self.pending for stay in self.stays)


class Today:
    def __init__(self, house: Property) -> None:
        self.house, self.date = house, house.business_date

    @cached_property
    def arrivals(self) -> Movements:
        return Movements(list(lists.arrivals(self.date)), Stay.Status.CONFIRMED)

    @cached_property
    def departures(self) -> Movements:
        return Movements(list(lists.departures(self.date)), Stay.Status.IN_HOUSE)

    @cached_property
    def staying_on(self) -> int:
        return lists.in_house().filter(arrival__lt=self.date, departure__gt=self.date).count()

    @cached_property
    def rooms(self) -> int:
        return rooms_in_service().count()

    @cached_property
    def tonight(self) -> Sales:
        return sales_by_night(self.date, self.date + timedelta(1)).get(self.date, Sales())

    @property
    def occupancy(self) -> float:
        return self.tonight.nights / self.rooms

    @cached_property
    def month_so_far(self) -> Sales:
        return sum(sales_by_night(self.date.replace(day=1), self.date + timedelta(1)).values(), Sales())

    @cached_property
    def deposits_held(self) -> Decimal:
        live = Reservation.objects.filter(
            pk__in=Stay.objects.filter(status__in=Stay.LIVE).values("reservation")
        )
        total: Decimal = live.aggregate(total=Sum("deposit_paid", default=0))["total"]
        return total

    @cached_property
    def inquiries(self) -> list[Inquiry]:
        return list(queue.by_priority(queue.open_inquiries(self.house), self.house)[:_INQUIRIES_SHOWN])

    @cached_property
    def to_answer(self) -> int:
        return queue.to_answer(self.house).count()

    @cached_property
    def open_inquiries(self) -> int:
        return queue.open_inquiries(self.house).count()

    @cached_property
    def outlook(self) -> Outlook | None:
        return current_outlook(self.date)

    @cached_property
    def misfits(self) -> int:
        return len(housing.misfits(self.date))

    @cached_property
    def last_run(self) -> Job | None:
        return last_finished_run()

    @cached_property
    def pending_run(self) -> Job | None:
        return jobs.unfinished().filter(kind=Job.Kind.NIGHTLY).first()

    @cached_property
    def is_empty(self) -> bool:
        return not Stay.objects.exists()
