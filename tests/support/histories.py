"""Small simulated histories with a planted pattern."""

from datetime import UTC, datetime, timedelta
from random import Random

from tests.support.files import day, stay


def weekly_stays(days, *, ahead=30, seed=0):
    """One-night stays: 3 rooms on weekdays, 8 on Fridays and Saturdays, and 2 that cancel."""
    random, rows = Random(seed), []
    for offset in range(-days, ahead):
        for index in range(10 if day(offset).weekday() in (4, 5) else 5):
            booked = offset - random.randint(3, 40)
            if booked <= 0:
                row = stay(f"{offset}/{index}", offset, 1, booked_on=day(booked), cancelled_on="")
                rows.append(row | ({"cancelled_on": day(offset - 2)} if index < 2 and offset <= 2 else {}))
    return rows


def requests(count, *, until=datetime(2025, 6, 1, tzinfo=UTC), seed=0):
    """Six in ten by phone book, and one in ten from the portal."""
    random, rows = Random(seed), []
    for index in range(count):
        received = until - timedelta(hours=3 * (count - index))
        source = random.choice(("phone", "portal"))
        arrival = received.date() + timedelta(random.randint(5, 90))
        books = random.random() < (0.6 if source == "phone" else 0.1)
        rows.append(
            {
                "reference": f"Q{index}",
                "received_at": received,
                "guest": f"G{random.randrange(count)}",
                "arrival": arrival,
                "departure": arrival + timedelta(3),
                "adults": 2,
                "source": source,
                "answered_at": received + timedelta(hours=1),
                "booked_at": received + timedelta(hours=random.randint(2, 48)) if books else None,
            }
        )
    return rows
