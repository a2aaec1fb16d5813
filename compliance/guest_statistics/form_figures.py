"""What each country's form asks for besides the rows by residence."""

from collections.abc import Sequence
from itertools import groupby

from compliance.guest_statistics.daily_count import Day, Movement
from resort_core.dates import span

FORM_NAMES = {
    "IT": "For form C/59 (movimento dei clienti)",
    "AT": "For the monthly sheet F-B1/2 (Betriebsbogen)",
    "DE": "For the monthly survey (Monatserhebung im Tourismus)",
}


def _domestic_and_others(days: Sequence[Day], hotel_country: str) -> dict[str, Movement]:
    sums = {name: Movement() for name in ("Domestic", "From abroad", "Country not known")}
    for day in days:
        for residence, movement in day.by_residence.items():
            if not residence.country:
                sums["Country not known"].add(movement)
            else:
                sums["Domestic" if residence.country == hotel_country else "From abroad"].add(movement)
    return sums


def form_figures(days: Sequence[Day], hotel_country: str) -> list[tuple[str, str]]:
    """Each with its heading."""
    figures: list[tuple[str, int | str]] = []
    for name, movement in _domestic_and_others(days, hotel_country).items():
        if movement.nights or name != "Country not known":
            figures += [(f"{name}: arrivals", movement.arrived), (f"{name}: nights", movement.nights)]
    on_offer = [day for day in days if day.offered.rooms]
    figures.append(("Days open", sum(day.is_open for day in days)))
    if closed := _closed_spans(days):
        figures.append(("Closed", "; ".join(closed)))
    if on_offer:
        figures.append(("Beds on the last night open", on_offer[-1].offered.beds))
        figures.append(("Rooms on the last night open", on_offer[-1].offered.rooms))
    # Austria and Germany each ask once a year, about one day.
    asked_on = {"AT": (5, 31), "DE": (7, 31)}.get(hotel_country)
    for day in days:
        if (day.date.month, day.date.day) == asked_on:
            figures.append((f"Rooms on {day.date:%-d %B %Y}", day.offered.rooms))
    if hotel_country != "AT":
        figures.append(("Room-days offered", sum(day.offered.rooms for day in days)))
        figures.append(("Room-days occupied", sum(day.rooms_occupied for day in days)))
    return [(heading, figure if isinstance(figure, str) else f"{figure:,}") for heading, figure in figures]


def _closed_spans(days: Sequence[Day]) -> list[str]:
    runs = (list(run) for is_open, run in groupby(days, lambda day: day.is_open) if not is_open)
    return [span(run[0].date, run[-1].date) for run in runs]
