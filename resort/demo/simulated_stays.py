"""Three years of a simulated mountain resort's bookings, and the year to come."""

import math
from collections import Counter
from collections.abc import Mapping
from datetime import date, timedelta
from decimal import Decimal
from random import Random
from typing import NamedTuple, TypeVar

from reservations.imports.stay_row import StayRow
from reservations.models import Stay
from resort.demo.guests import Person, invent_person
from resort_core.dates import nights_between

_Choice = TypeVar("_Choice")


class SimulatedType(NamedTuple):
    name: str
    rooms: int
    rate: int


class Segment(NamedTuple):
    channel: str
    share: float
    mean_lead: int
    cancels: float
    price: float


TYPES = {
    "SGL": SimulatedType("Single", 10, 95),
    "DBL": SimulatedType("Double", 50, 150),
    "SUP": SimulatedType("Superior Double", 30, 185),
    "FAM": SimulatedType("Family Room", 20, 225),
    "STE": SimulatedType("Suite", 10, 320),
}
SEGMENTS = {
    "Direct": Segment("Direct", 0.42, 70, 0.10, 1.0),
    "Online portal": Segment("Portal", 0.36, 42, 0.28, 1.04),
    "Tour operator": Segment("Agent", 0.14, 130, 0.14, 0.82),
    "Corporate": Segment("Direct", 0.08, 14, 0.07, 0.9),
}
COUNTRIES = {"DE": 40, "IT": 24, "AT": 9, "CH": 8, "NL": 7, "GB": 6, "FR": 3, "US": 3}
_SEGMENT_SHARES = {name: segment.share for name, segment in SEGMENTS.items()}
_TYPE_SHARES = {code: room_type.rooms for code, room_type in TYPES.items()}
# In days.
PAST = 3 * 365 + 14
FUTURE = 400
# Day of the year, width in days, and height of each season's peak.
_PEAKS = ((0, 9, 0.5), (47, 26, 0.5), (100, 9, 0.14), (218, 42, 0.58), (283, 13, 0.22))
# Monday to Sunday.
_ARRIVAL_DAYS = (0.8, 0.7, 0.75, 0.95, 1.25, 1.45, 1.1)
_LENGTHS = {1: 10, 2: 20, 3: 20, 4: 15, 5: 9, 6: 4, 7: 18, 10: 2, 14: 2}
_MEAN_LENGTH = sum(nights * weight for nights, weight in _LENGTHS.items()) / sum(_LENGTHS.values())


def weighted_choice(random: Random, weights: Mapping[_Choice, float]) -> _Choice:
    [chosen] = random.choices(list(weights), list(weights.values()))
    return chosen


def demand(day: date, today: date) -> float:
    """The share of the hotel that is asked for. A yearly festival makes today busy in any season."""

    def peak(centre: int, width: int) -> float:
        gap = abs(day.timetuple().tm_yday - centre) % 365
        return math.exp(-0.5 * (min(gap, 365 - gap) / width) ** 2)

    usual = 0.36 + sum(height * peak(centre, width) for centre, width, height in _PEAKS)
    festival = peak(today.timetuple().tm_yday, 8)
    return (usual + festival * max(0.92 - usual, 0)) * math.pow(1.03, (day - today).days / 365)


def list_price(code: str, level: float) -> int:
    return round(TYPES[code].rate * (0.62 + 0.6 * level))


def guest_from_anywhere(random: Random) -> Person:
    return invent_person(random, weighted_choice(random, COUNTRIES))


def simulate_stays(random: Random, today: date) -> list[StayRow]:
    """As they will have ended. Requests that find their room type full are turned away."""
    rooms = sum(room_type.rooms for room_type in TYPES.values())
    regulars = [guest_from_anywhere(random) for _ in range(900)]
    requests = []
    weather = 0.0
    for offset in range(-PAST, FUTURE):
        day = today + timedelta(offset)
        # Good and bad spells last a while. The days around today have none, so that they are always busy.
        weather = 0.9 * weather + random.gauss(0, 0.03) if abs(offset) > 10 else 0
        level = demand(day + timedelta(2), today)
        expected = 1.24 * rooms * level * (1 + weather) * _ARRIVAL_DAYS[day.weekday()] / _MEAN_LENGTH
        arrivals = round(random.gauss(expected, math.sqrt(expected) / 1.5))
        for _ in range(arrivals):
            requests.append(_request(random, day, level, regulars))
    return _accepted(requests)


def _request(random: Random, arrival: date, level: float, regulars: list[Person]) -> StayRow:
    name = weighted_choice(random, _SEGMENT_SHARES)
    code = weighted_choice(random, _TYPE_SHARES)
    segment = SEGMENTS[name]
    nights = weighted_choice(random, _LENGTHS)
    lead = min(int(random.gammavariate(1.15, segment.mean_lead * (0.35 + level) / 1.15)), 380)
    is_regular = name == "Direct" and random.random() < 0.3
    guest = random.choice(regulars) if is_regular else guest_from_anywhere(random)
    adults = 1 if code == "SGL" else 2
    children = random.randint(1, 2) if code == "FAM" else 0
    board = weighted_choice(random, {"BB": 45, "HB": 55})
    rate = Decimal(round(list_price(code, level) * segment.price + (board == "HB") * 28 * adults))
    booked_on = arrival - timedelta(lead)
    fate = random.random()
    cancels = segment.cancels * (0.4 + min(lead, 120) / 90)
    status = Stay.Status.STAYED
    cancelled_on = None
    if fate < cancels:
        status = Stay.Status.CANCELLED
        cancelled_on = booked_on + timedelta(random.randint(0, lead))
    elif fate > 0.993:
        status = Stay.Status.NO_SHOW
    pays_deposit = name == "Direct" and lead > 21 and status == Stay.Status.STAYED
    return StayRow(
        number=0,
        reference="",
        arrival=arrival,
        departure=arrival + timedelta(nights),
        status=status,
        booked_on=booked_on,
        cancelled_on=cancelled_on,
        adults=adults,
        children=children,
        room_type=code,
        board=board,
        nightly_rate=rate,
        deposit_paid=round(rate * nights * Decimal("0.3")) * Decimal(pays_deposit),
        country=guest.country,
        segment=name,
        channel=segment.channel,
        repeat_guest=is_regular,
        guest_name=guest.name,
        email=guest.email,
        language=guest.language,
    )


def _accepted(requests: list[StayRow]) -> list[StayRow]:
    """Plays bookings and cancellations in the order in which they happen."""
    events = [(row.booked_on, False, index) for index, row in enumerate(requests)]
    events += [(row.cancelled_on, True, index) for index, row in enumerate(requests) if row.cancelled_on]
    taken: Counter[tuple[str, date]] = Counter()
    accepted: list[StayRow] = []
    for _, is_cancellation, index in sorted(events):
        row = requests[index]
        nights = [(row.room_type, day) for day in nights_between(row.arrival, row.departure)]
        if is_cancellation:
            taken.subtract(nights if row.reference else [])
        elif all(taken[night] < TYPES[row.room_type].rooms for night in nights):
            taken.update(nights)
            accepted.append(row)
            row.number = len(accepted)
            row.reference = f"S{10_000 + len(accepted)}"
    return accepted
