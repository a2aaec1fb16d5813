from datetime import date, timedelta

# Fifty-two weeks, so that last year's night falls on the same weekday.
YEAR = timedelta(days=364)


def nights_between(arrival: date, departure: date) -> list[date]:
    return [date.fromordinal(day) for day in range(arrival.toordinal(), departure.toordinal())]


def short(day: date) -> str:
    return f"{day:%a %-d %b %Y}"


def span(first: date, last: date) -> str:
    if first == last:
        return short(first)
    return (
        f"{first:%a %-d %b} to {short(last)}"
        if first.year == last.year
        else f"{short(first)} to {short(last)}"
    )
