"""The dashboard's figures. Each is fetched only if a panel shows it."""

from datetime import timedelta
from decimal import Decimal
from functools import cached_property

from django.db.models import Count, Q, Sum
from django.utils import timezone

from forecasting.outlook import Outlook, current_outlook
from inquiries import queue
from inquiries.models import Inquiry
from reservations import lists
from reservations.books import Sales, sales_by_night
from reservations.catalogue import catalogue_of
from reservations.housing.misfits import misfit_reasons
from reservations.housing.states import room_states
from reservations.housing.work import RoomToday, order_of_work
from reservations.models import Note, Reservation, Room, Stay
from reservations.notes import notes_for_the_desk
from resort.core import jobs
from resort.core.models import Job, Property
from resort.workflows.nightly import last_finished_run

_ROWS_SHOWN = 8


class Today:
    def __init__(self, house: Property) -> None:
        self.house, self.date = house, house.business_date

    @cached_property
    def counts(self) -> dict[str, int]:
        day, confirmed, inside = self.date, Q(status=Stay.Status.CONFIRMED), Q(status=Stay.Status.IN_HOUSE)
        sold, soon = Q(status__in=Stay.SOLD), timezone.now() + timedelta(days=1)
        kinds = {
            "arrivals": sold & Q(arrival=day),
            "to_arrive": confirmed & Q(arrival=day),
            "departures": sold & Q(departure=day),
            "to_leave": inside & Q(departure=day),
            "staying_on": inside & Q(arrival__lt=day, departure__gt=day),
            "overdue": (confirmed & Q(arrival__lt=day)) | (inside & Q(departure__lt=day)),
            "expiring": Q(status=Stay.Status.OPTION, option_until__lt=soon),
        }
        current = Stay.objects.filter(Q(status__in=Stay.HOLDING) | Q(departure__gte=day))
        return current.aggregate(**{name: Count("id", filter=condition) for name, condition in kinds.items()})

    @cached_property
    def arrivals(self) -> list[Stay]:
        """Those still to come are first."""
        return list(lists.arrivals(self.date)[:_ROWS_SHOWN])

    @cached_property
    def departures(self) -> list[Stay]:
        return list(lists.departures(self.date)[:_ROWS_SHOWN])

    @cached_property
    def notes(self) -> list[Note]:
        return list(notes_for_the_desk(self.date)[:30])

    @cached_property
    def dirty_rooms(self) -> int:
        return list(room_states(self.house).values()).count(Room.State.DIRTY)

    @cached_property
    def work(self) -> dict[str, list[RoomToday]]:
        return order_of_work(self.house)

    @cached_property
    def rooms(self) -> int:
        return catalogue_of(self.house).open_rooms(self.date)

    @cached_property
    def tonight(self) -> Sales:
        return sales_by_night(self.date, self.date + timedelta(1)).get(self.date, Sales())

    @property
    def occupancy(self) -> float | None:
        return self.tonight.nights / self.rooms if self.rooms else None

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
        return list(queue.by_priority(queue.open_inquiries(self.house), self.house)[:_ROWS_SHOWN])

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
        return len(misfit_reasons(self.house))

    @cached_property
    def last_run(self) -> Job | None:
        return last_finished_run()

    @cached_property
    def pending_run(self) -> Job | None:
        return jobs.unfinished().filter(kind=Job.Kind.NIGHTLY).first()

    @cached_property
    def is_empty(self) -> bool:
        return not Stay.objects.exists()
