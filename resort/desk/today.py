"""The dashboard's figures. Each is fetched only if a panel shows it."""

from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, F, Q, Sum
from django.utils import timezone

from forecasting.outlook import Outlook, current_outlook
from inquiries import queue
from inquiries.models import Inquiry
from reservations import lists
from reservations.books import Sales, booked_nights, sales_by_night
from reservations.catalogue import catalogue_of
from reservations.housing.misfits import is_unhoused, oversold
from reservations.housing.states import room_states
from reservations.housing.work import RoomToday, order_of_work
from reservations.models import Note, Reservation, Room, Stay
from reservations.notes import notes_for_the_desk
from resort.core import jobs
from resort.core.models import Job, Property
from resort.workflows.nightly import last_finished_run

_ROWS_SHOWN = 8


class Movement(NamedTuple):
    """As much of a stay as the dashboard shows."""

    pk: int
    status: str
    arrival: date
    departure: date
    reservation_id: int
    version: int
    title: str
    guests: int
    unhoused_because: str
    option_until: datetime | None
    room: Room | None

    @property
    def length(self) -> int:
        return (self.departure - self.arrival).days

    def get_status_display(self) -> str:
        return Stay.Status(self.status).label


class Today:
    def __init__(self, house: Property) -> None:
        self.house, self.date = house, house.business_date
        self._soon = timezone.now() + timedelta(days=1)

    @cached_property
    def _movements(self) -> list[Movement]:
        """One query for today's arrivals and departures, and for what else needs attention."""
        day, rooms = self.date, catalogue_of(self.house).rooms
        due = (
            Q(Q(arrival=day) | Q(departure=day), status__in=Stay.SOLD)
            | lists.is_overdue(day)
            | is_unhoused(day)
            | Q(status=Stay.Status.OPTION, option_until__lt=self._soon)
        )
        rows = Stay.objects.filter(due).values_list(
            "id",
            "status",
            "arrival",
            "departure",
            "reservation",
            "reservation__version",
            lists.TITLE,
            F("adults") + F("children") + F("babies"),
            "unhoused_because",
            "option_until",
            "room",
        )
        movements = [Movement._make((*row[:-1], rooms.get(row[-1]))) for row in rows]
        return sorted(movements, key=lambda m: (m.status, m.room.position if m.room else -1, m.pk))

    @cached_property
    def arrivals(self) -> list[Movement]:
        """Those still to come are first."""
        return [m for m in self._movements if m.arrival == self.date and m.status in Stay.SOLD]

    @cached_property
    def departures(self) -> list[Movement]:
        leaving = [m for m in self._movements if m.departure == self.date and m.status in Stay.SOLD]
        return sorted(leaving, key=lambda m: m.status != Stay.Status.IN_HOUSE)

    @cached_property
    def counts(self) -> dict[str, int]:
        def due_on(m: Movement) -> date:
            return {"confirmed": m.arrival, "in_house": m.departure}.get(m.status, date.max)

        return {
            "arrivals": len(self.arrivals),
            "to_arrive": sum(m.status == Stay.Status.CONFIRMED for m in self.arrivals),
            "departures": len(self.departures),
            "to_leave": sum(m.status == Stay.Status.IN_HOUSE for m in self.departures),
            "overdue": sum(due_on(m) < self.date for m in self._movements),
            "expiring": sum(
                m.status == Stay.Status.OPTION and m.option_until < self._soon
                for m in self._movements
                if m.option_until
            ),
            "unhoused": sum(bool(m.unhoused_because) and m.departure > self.date for m in self._movements),
        }

    @cached_property
    def staying_on(self) -> int:
        return Stay.objects.filter(
            status=Stay.Status.IN_HOUSE, arrival__lt=self.date, departure__gt=self.date
        ).count()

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
    def tonight(self) -> int:
        return booked_nights(self.date, self.date + timedelta(1)).count()

    @property
    def occupancy(self) -> float | None:
        return self.tonight / self.rooms if self.rooms else None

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
        """Answered ones rank last, so they are sorted only if too few others wait."""
        has_enough = self.inquiry_counts["to_answer"] >= _ROWS_SHOWN
        inquiries = queue.to_answer(self.house) if has_enough else queue.open_inquiries(self.house)
        return list(queue.by_priority(inquiries, self.house)[:_ROWS_SHOWN])

    @cached_property
    def inquiry_counts(self) -> dict[str, int]:
        return queue.open_inquiries(self.house).aggregate(
            open=Count("*"), to_answer=Count("*") - Count("answered_at")
        )

    @cached_property
    def outlook(self) -> Outlook | None:
        return current_outlook(self.date)

    @cached_property
    def oversold_nights(self) -> int:
        return len({night for _, night in oversold(self.house)})

    @cached_property
    def last_run(self) -> Job | None:
        return last_finished_run()

    @cached_property
    def pending_run(self) -> Job | None:
        return jobs.unfinished().filter(kind=Job.Kind.NIGHTLY).first()

    @cached_property
    def is_empty(self) -> bool:
        return not self._movements and not Stay.objects.exists()
