"""The manager's own figures: the budget, and overrides of the forecast."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from forecasting.methods.series.periods import Frequency
from forecasting.models import Budget, Override
from forecasting.outlook import current_outlook
from reservations.catalogue import catalogue_of
from reservations.lock import locked_hotel
from reservations.models import Stay
from resort_core import audit
from resort_core.dates import nights_between, short
from resort_core.models import Property, User
from resort_core.questions import ask_first
from resort_core.refusals import Refusal
from resort_core.text import plural


class Planned(NamedTuple):
    rooms: float | None
    revenue: float | None


def save_budget(
    *, year: int, months: Mapping[int, tuple[int | None, Decimal | None]], user: User, seen: int | None = None
) -> None:
    """Rooms sold and room revenue, by the number of the month."""
    with locked_hotel() as hotel:
        audit.refuse_if_changed(Budget(pk=year), seen=seen)
        for number, (rooms, revenue) in months.items():
            month = date(year, number, 1)
            if rooms and rooms > (most := len(catalogue_of(hotel).rooms) * len(nights_of_month(month))):
                raise Refusal(f"{month:%B} has {most:,} room nights.", field=f"rooms_{number}")
            Budget.objects.update_or_create(month=month, defaults={"rooms": rooms, "revenue": revenue})
        audit.record(Budget(pk=year), f"Changed the budget for {year}", user=user)


def budget_by_night(hotel: Property, first: date, last: date) -> dict[date, Planned]:
    """Each month's budget, spread over its nights by the rooms that are open."""
    planned = {}
    for budget in Budget.objects.filter(month__range=(first.replace(day=1), last)):
        rooms = {night: catalogue_of(hotel).open_rooms(night) for night in nights_of_month(budget.month)}
        whole = sum(rooms.values())
        figures = (budget.rooms, budget.revenue)
        for night, count in rooms.items():
            share = count / whole if whole else 1 / len(rooms)
            planned[night] = Planned(
                *(None if figure is None else float(figure) * share for figure in figures)
            )
    return planned


def override_forecast(
    *, night: date, rooms: int, note: str, user: User, accepted: str | None = None
) -> Override:
    with locked_hotel() as hotel:
        outlook = current_outlook(hotel)
        if not (shown := outlook and outlook.night(night)):
            raise Refusal(f"There is no forecast for {short(night)}.")
        if not 0 <= rooms <= shown.capacity:
            raise Refusal(f"That night has {shown.capacity} rooms.", field="rooms")
        if rooms < (inside := Stay.objects.filter(status=Stay.Status.IN_HOUSE, departure__gt=night).count()):
            raise Refusal(f"Guests who are in the house have {inside} rooms that night.", field="rooms")
        if not note:
            raise Refusal("Say why, for whoever reads the forecast.", field="note")
        standing = Override.objects.filter(date=night, ended_on=None)
        if same := standing.filter(rooms=rooms, note=note).first():
            return same
        if rooms < min(shown.books, shown.capacity):
            booked = plural(shown.books, "room is", "rooms are")
            lost = f"{booked} on the books. With {rooms}, the forecast drops {shown.books - rooms} of them."
            ask_first([f"{lost} Revenue and staffing follow it. No booking is cancelled."], accepted=accepted)
        standing.update(ended_on=hotel.business_date)
        return Override.objects.create(
            date=night,
            rooms=rooms,
            forecast=shown.computed,
            note=note,
            user=user,
            made_on=hotel.business_date,
        )


def withdraw_override(*, night: date) -> None:
    with locked_hotel() as hotel:
        if night < hotel.business_date:
            raise Refusal("That night is over.")
        Override.objects.filter(date=night, ended_on=None).update(ended_on=hotel.business_date)


def nights_of_month(month: date) -> list[date]:
    return nights_between(month, Frequency.MONTH.after(month))
