"""One night's booking curve: its rooms on the books on each day before it."""

from datetime import date, timedelta
from typing import Any

from forecasting.rooms_sold import undated_nights
from reservations.models import Night


def booking_curve(night: date, until: date, days: int) -> list[int | None]:
    """The rooms on the books from that many days before the night up to the night. None after `until`."""
    if undated_nights(night, night):
        return [None] * (days + 1)
    rows: list[Any] = list(
        Night.objects.filter(date=night, booked_on__isnull=False).values_list("booked_on", "released_on")
    )
    curve = []
    for lead in range(days, -1, -1):
        day = night - timedelta(lead)
        books = sum(booked <= day and (released is None or released > day) for booked, released in rows)
        curve.append(books if day <= until else None)
    return curve
