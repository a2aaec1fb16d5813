"""Three years of simulated requests for quotation, with habits that a classifier can find."""

import math
from datetime import date, datetime, timedelta
from random import Random

from inquiries.import_layout import InquiryRow
from resort.demo.guests import Person
from resort.demo.simulated_stays import PAST, demand, guest_from_anywhere

# Each source's share of requests, and its effect on the log-odds of booking.
_SOURCES = {"portal": (45, -1.2), "website": (27, 0.3), "e-mail": (18, 0.6), "phone": (10, 1.3)}
_PER_DAY = 12
_MESSAGES = (
    "",
    "We would like a quiet room with a balcony, if possible.",
    "Could you send prices for both breakfast and half board?",
    "We are bringing a small dog. Is that all right?",
    "Our dates can move by a day or two.",
)


def simulate_inquiries(random: Random, now: datetime, today: date) -> list[InquiryRow]:
    past_bookers: list[Person] = []
    rows: list[InquiryRow] = []
    age = float(PAST)
    # Today is busy: requests come faster in the last day, and staff are behind with them.
    while (age := age - random.expovariate(_PER_DAY * (2 if age < 1 else 1))) > 0:
        received = (now - timedelta(age)).replace(microsecond=0)
        is_returning = bool(past_bookers) and random.random() < 0.08
        guest = random.choice(past_bookers) if is_returning else guest_from_anywhere(random)
        source = random.choices(list(_SOURCES), [share for share, _ in _SOURCES.values()])[0]
        lead = 3 + min(int(random.expovariate(1 / 65)), 330)
        nights = random.choice((2, 3, 3, 4, 5, 7, 7, 7, 10, 14))
        arrival = today + timedelta(lead - int(age))
        ages = sorted(random.randint(0, 15) for _ in range(random.choice((0, 0, 0, 1, 2))))
        odds = -1.0 + _SOURCES[source][1] + 1.9 * is_returning - 0.3 * math.log(lead / 30) - 0.25 * len(ages)
        odds += 0.4 * (guest.language == "de") - 0.9 * demand(arrival, today)
        delay = timedelta(hours=random.lognormvariate(2.8 if age < 1.5 else 1.2, 0.7))
        answered = received + delay if age < 30 or random.random() < 0.97 else None
        books = answered is not None and random.random() < 1 / (1 + math.exp(-odds))
        if books:
            past_bookers.append(guest)
        rows.append(
            InquiryRow(
                number=len(rows),
                reference=f"SQ{10_000 + len(rows)}",
                received_at=received,
                guest=guest.name,
                email=guest.email,
                arrival=arrival,
                departure=arrival + timedelta(nights),
                adults=random.choice((1, 2, 2, 2, 2, 2, 3, 4)),
                children_ages=ages,
                country=guest.country,
                language=guest.language,
                source=source,
                message=random.choice(_MESSAGES),
                answered_at=answered,
                booked_at=received + delay + timedelta(min(random.expovariate(0.6), lead - 1))
                if books
                else None,
            )
        )
    return rows
