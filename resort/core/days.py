from datetime import date, timedelta

# Fifty-two weeks, so that last year's night falls on the same weekday.
YEAR = timedelta(days=364)


def nights_between(arrival: date, departure: date) -> list[date]:
    return [date.fromordinal(day) for day in range(arrival.toordinal(), departure.toordinal())]
