"""Calendar months, quarters and years, each as its first and last day."""

from datetime import date, timedelta

Days = tuple[date, date]
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}


def period_around(day: date, unit: str = "month") -> Days:
    months = _MONTHS_IN[unit]
    first = date(day.year, day.month - (day.month - 1) % months, 1)
    following = (first + timedelta(31 * months)).replace(day=1)
    return first, following - timedelta(1)


def period_before(day: date, unit: str = "month") -> Days:
    first, _ = period_around(day, unit)
    return period_around(first - timedelta(1), unit)


def this_and_last(today: date, *units: str) -> dict[str, Days]:
    """By their names, such as "This month" and "Last month"."""
    periods = {}
    for unit in units:
        periods[f"This {unit}"] = period_around(today, unit)
        periods[f"Last {unit}"] = period_before(today, unit)
    return periods


def recent_months(day: date, count: int) -> dict[str, Days]:
    """By their names, such as "Jun 2025". The earliest comes first, and the day's own last."""
    months = [period_around(day)]
    while len(months) < count:
        months.insert(0, period_before(months[0][0]))
    return {f"{first:%b %Y}": (first, last) for first, last in months}
