"""The stays that the calendar's price can sway, counted by arrival, room type, length and lead."""

from dataclasses import dataclass, replace

import numpy as np

from forecasting.methods.booking_history import DAYS_LEARNT_FROM, HORIZON, Flags, Floats, Integers
from forecasting.methods.prices.sales_record import UNKNOWN_DAY, SalesRecord, Stays

# A stay of another length counts as a part or a multiple of the nearest of these.
LENGTHS = np.array([1, 2, 3, 4, 5, 6, 7, 10, 14])
_LONGEST_COUNTED = 28
# A range of leads reaches from one of these days to the next. The last also has all earlier bookings.
LEAD_EDGES = np.array([0, 1, 3, 6, 10, 15, 22, 31, 45, 60, 80, 105, 135, 175, 225, 290, HORIZON + 1])
RANGES = len(LEAD_EDGES) - 1
# Until a hotel's own bookings say otherwise, half are made within a month of arrival.
_EARLIER = 1 / (1 + LEAD_EDGES / 30)
USUAL_LEADS = -np.diff(_EARLIER) / (_EARLIER[0] - _EARLIER[-1])


@dataclass(frozen=True)
class Span:
    """The nights that are looked at: the past ones, and then those from tonight on."""

    first: int
    past: int
    ahead: int

    @classmethod
    def of(cls, record: SalesRecord) -> "Span":
        calendar = record.calendar
        first_arrival = int(record.stays.arrival.min(initial=record.today))
        first = max(calendar.first_night, record.today - DAYS_LEARNT_FROM, first_arrival)
        ahead = calendar.first_night + calendar.rooms.shape[1] - record.today
        return cls(first, record.today - first, max(min(ahead, HORIZON), 0))

    @property
    def size(self) -> int:
        return self.past + self.ahead

    @property
    def days(self) -> Integers:
        return np.arange(self.first, self.first + self.size)

    def columns(self, record: SalesRecord) -> slice:
        start = self.first - record.calendar.first_night
        return slice(start, start + self.size)

    def has(self, days: Integers) -> Flags:
        return (days >= self.first) & (days < self.first + self.size)


def lead_range(leads: Integers) -> Integers:
    return np.searchsorted(LEAD_EDGES, np.clip(leads, 0, HORIZON), side="right") - 1


def length_class(nights: Integers) -> tuple[Integers, Floats]:
    """The place in `LENGTHS`, and how many such stays make as many nights."""
    place = np.searchsorted((LENGTHS[1:] + LENGTHS[:-1]) / 2, nights)
    return place, np.minimum(nights, _LONGEST_COUNTED) / LENGTHS[place]


def with_booking_days(stays: Stays, today: int) -> Stays:
    """Stays without a day of booking are given the leads of the others, so that they distort nothing."""
    is_unknown = stays.booked_on == UNKNOWN_DAY
    if not is_unknown.any():
        return stays
    # Multiples of the golden ratio spread evenly, and need no chance.
    shares = np.arange(1, is_unknown.sum() + 1) * 0.6180339887 % 1
    known = (stays.arrival - stays.booked_on)[~is_unknown & (stays.arrival < today)]
    if len(known) >= 100:
        leads = np.quantile(known, shares)
    else:
        leads = np.interp(shares, np.append(0, USUAL_LEADS.cumsum()), LEAD_EDGES)
    booked_on = stays.booked_on.copy()
    last_day = np.minimum(stays.released_on[is_unknown], today - 1)
    booked_on[is_unknown] = np.minimum(stays.arrival[is_unknown] - leads.astype(int), last_day)
    return replace(stays, booked_on=booked_on)


def each_night(nights: Integers) -> tuple[Integers, Integers]:
    """For every night of every stay, the stay's place and how many nights after its arrival it is."""
    stay = np.repeat(np.arange(len(nights)), nights)
    return stay, np.arange(len(stay)) - (np.cumsum(nights) - nights)[stay]


def counts(record: SalesRecord, span: Span) -> Floats:
    """At [arrival, room type, length, lead]. Cancelled stays were demand too."""
    stays = record.stays
    used = span.has(stays.arrival) & ~stays.is_contracted
    length, weight = length_class(stays.nights[used])
    arrival = stays.arrival[used]
    shape = (span.size, len(record.party_factor), len(LENGTHS), RANGES)
    place = (arrival - span.first, stays.room_type[used], length, lead_range(arrival - stays.booked_on[used]))
    return (
        np.bincount(np.ravel_multi_index(place, shape), weight, np.prod(shape)).reshape(shape).astype(float)
    )
