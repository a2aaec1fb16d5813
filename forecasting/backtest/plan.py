"""Which past days a backtest forecasts from, which nights count, and which baseline stands beside it."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from itertools import groupby

from forecasting.models.backtest import Baseline, Plan
from forecasting.rooms_sold import sold_by_night, undated_nights
from reservations.catalogue import catalogue_of
from reservations.inventory.availability import Supply
from reservations.models import Reservation
from resort_core.dates import YEAR, nights_between
from resort_core.models import Property
from resort_core.phrases import Plural
from resort_core.refusals import Refusal

NIGHTS_AHEAD = 90
_DAY = timedelta(1)
_WEEK = timedelta(7)
_MOST_ORIGINS = 52
_FEWEST_ORIGINS = 4
# A quarter of a year. With fewer, a result says little.
_ENOUGH_ORIGINS = 13
# A history's first nights lack the guests who arrived before it begins.
_INCOMPLETE = timedelta(14)
_NIGHTS_TO_LEARN_FROM = 56
_FEWEST_NIGHTS = _INCOMPLETE.days + _NIGHTS_TO_LEARN_FROM + _FEWEST_ORIGINS * _WEEK.days
# An imported history has no closures, so this many empty nights in a row are taken for one.
_SHORTEST_CLOSURE = 7
# Nobody books for longer than this only where the records have ended, or the hotel is closed.
_LONGEST_SILENCE = timedelta(28)


def plan_backtest(hotel: Property) -> Plan:
    """It refuses a history that cannot be tested, and says why."""
    yesterday = hotel.business_date - _DAY
    sold = sold_by_night(hotel, date.min, yesterday)
    if not sold:
        raise Refusal("backtest_without_history", "There are no past nights to test the forecast on yet.")
    undated = undated_nights(min(sold), yesterday)
    booking_days = _BookingDays()
    closed = _closed_nights(hotel, sold)
    past = nights_between(min(sold) + _INCOMPLETE, max(sold) + _DAY)
    left_out = closed | undated
    usable = [night for night in past if night not in left_out and booking_days.cover(night)]
    # The forecast learns from no more than this.
    usable = [night for night in usable if night > usable[-1] - 3 * YEAR]

    baseline = Baseline.LAST_YEAR
    counted = sorted({night + YEAR for night in usable}.intersection(usable))
    origins = _origins(counted, usable[0] + YEAR, booking_days) if counted else []
    if len(origins) < _ENOUGH_ORIGINS and len(usable) > _NIGHTS_TO_LEARN_FROM:
        baseline = Baseline.RECENT
        counted = usable
        origins = _origins(counted, usable[_NIGHTS_TO_LEARN_FROM - 1], booking_days)
    if len(origins) < _FEWEST_ORIGINS:
        raise _why_not(sold, undated)

    ahead = {origin + timedelta(lead) for origin in origins for lead in range(1, NIGHTS_AHEAD + 1)}
    tested = {night for night in ahead if night <= counted[-1]}
    return Plan(
        baseline=baseline,
        origins=origins,
        sold={night: sold.get(night, 0) for night in counted if night in tested},
        closed_nights=len(tested & closed),
        unrecorded_nights=len(tested.difference(counted, closed)),
        rooms=len(catalogue_of(hotel).rooms),
    )


class _BookingDays:
    """The days on which somebody booked. They tell where the records end, or have a gap.

    An export holds guests who arrive after it was made, but not all of them: the rest had yet to book.
    """

    def __init__(self) -> None:
        days = Reservation.objects.order_by().values_list("booked_on", flat=True).distinct()
        self._days = sorted(filter(None, days))

    def cover(self, day: date) -> bool:
        following = bisect_left(self._days, day)
        if following == len(self._days):
            return False
        if self._days[following] == day:
            return True
        return following > 0 and self._days[following] - self._days[following - 1] <= _LONGEST_SILENCE


def _closed_nights(hotel: Property, sold: Mapping[date, int]) -> set[date]:
    """Any method gets these right, so counting them would flatter all."""
    first = min(sold)
    end = max(sold) + _DAY
    nights = nights_between(first, end)
    supply = Supply(hotel, first, end)
    closed = {night for night in nights if not supply.in_all(night)}
    for has_guests, in_a_row in groupby(nights, sold.__contains__):
        stretch = list(in_a_row)
        if not has_guests and len(stretch) >= _SHORTEST_CLOSURE:
            closed.update(stretch)
    return closed


def _origins(counted: Sequence[date], earliest: date, booking_days: _BookingDays) -> list[date]:
    """A week apart, each with a night ahead of it that counts. The last has a whole week ahead."""

    def has_nights_ahead(origin: date) -> bool:
        return (counted[bisect_right(counted, origin)] - origin).days <= NIGHTS_AHEAD

    weeks = (counted[-1] - earliest) // _WEEK
    weekly = [counted[-1] - week * _WEEK for week in range(weeks, 0, -1)]
    possible = [origin for origin in weekly if booking_days.cover(origin) and has_nights_ahead(origin)]
    last_year = [origin for origin in possible if origin > possible[-1] - YEAR]
    # Where a few weeks follow a long gap in the records, the time before the gap serves too.
    return last_year if len(last_year) >= _ENOUGH_ORIGINS else possible[-_MOST_ORIGINS:]


def _why_not(sold: Mapping[date, int], undated: set[date]) -> Refusal:
    if len(undated) > len(sold) / 2:
        return Refusal(
            "backtest_without_booking_dates",
            "The history does not say when its reservations were made, so nobody can tell what was on the "
            "books on a past day. Import it again from a file that has the booking dates.",
        )
    if len(sold) < _FEWEST_NIGHTS:
        return Refusal(
            "backtest_history_too_short",
            Plural(
                "The history is too short. It has {count} past night with guests, and a test needs {needed}.",
                "The history is too short. It has {count} past nights with guests, "
                "and a test needs {needed}.",
            ),
            count=len(sold),
            needed=_FEWEST_NIGHTS,
        )
    return Refusal(
        "backtest_history_incomplete",
        "Too little of the history is complete. A test needs {needed} past nights with booking dates, "
        "from a time in which bookings kept coming in.",
        needed=_FEWEST_NIGHTS,
    )
