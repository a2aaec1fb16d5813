"""Expected arrivals, rooms to clean and meals, day by day."""

from collections import Counter
from datetime import timedelta
from typing import Any

from billing.reports.table import Column, ReportTable
from forecasting.outlook import Outlook
from forecasting.override_marks import ForecastTable
from forecasting.rooms_sold import books_by_night, people_by_night
from reservations.meals import meal_counts
from reservations.models.rates import MEALS

# New guests eat as those who are booked for at least these nights do.
_NIGHTS_FOR_HABITS = 28


def staffing_table(outlook: Outlook, days: int) -> ReportTable:
    hotel = outlook.hotel
    nights = outlook.nights[:days]
    today = hotel.business_date
    span = max(len(nights), _NIGHTS_FOR_HABITS)
    yesterday = today - timedelta(1)
    people = people_by_night(yesterday, today + timedelta(span - 1))
    booked = {(day, meal): sum(ages) for day, meal, ages in meal_counts(hotel, today, span)}
    eaten = Counter[str]()
    guests_booked = sum(night.guests for night in people.values())
    for (_, meal), count in booked.items():
        eaten[meal] += count
    rooms_before = books_by_night(yesterday, yesterday)[yesterday].rooms
    before = None
    rows = list[list[Any]]()
    for night in nights:
        rooms = round(night.forecast)
        arriving, guests = people[night.date]
        arrivals = round(night.expected(arriving, night.published.new_arrivals))
        # At least as many arrive as the hotel fills up by.
        arrivals = min(max(arrivals, rooms - rooms_before), rooms)
        meals = []
        for meal in MEALS:
            # Breakfast and lunch are for those who slept here the night before.
            eaters = night if meal == "dinner" else before
            count = booked[night.date, meal]
            habit = min(eaten[meal] / guests_booked, 1) if guests_booked else 0
            if eaters:
                count = round(eaters.expected(count, eaters.published.new_guests * habit))
            meals.append(count)
        expected_guests = round(night.guests(guests))
        staying_on = rooms - arrivals
        movements = [arrivals, arriving, rooms_before - staying_on, staying_on]
        rows.append([night.date, rooms, expected_guests, *movements, rooms_before, *meals])
        rooms_before = rooms
        before = night
    columns = [Column(name, "count") for name in ("Rooms", "Guests", "Arrivals")]
    columns.append(Column("Arrivals booked", "count", is_last_year=True))
    further = ["Departures", "Staying on", "Rooms to clean", *map(str.title, MEALS)]
    columns += [Column(name, "count") for name in further]
    notes = [
        "Expected figures: the books, less expected cancellations, plus expected pickup. "
        "Arrivals and departures are rooms. Rooms to clean are the departures and those staying on. "
        "Meals are those in a board or an extra."
    ]
    overridden = [int(night.override is not None) for night in nights]
    return ForecastTable([Column("Day", "day"), *columns], rows, notes=notes, overridden=overridden)
