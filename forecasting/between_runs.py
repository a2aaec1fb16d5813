"""One night's published forecast, moved by what has been booked and cancelled since."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from forecasting.methods.resale_share import RESALE_SHARE
from forecasting.models import ForecastNight
from forecasting.rooms_sold import Booked


@dataclass(slots=True)
class OutlookNight:
    date: date
    published: ForecastNight
    books: int
    capacity: int
    # The same time last year: the books of the night 364 days back, as they stood 364 days ago.
    books_last_year: int | None
    # How much of the time from the run to the night is still ahead.
    time_left: float
    # The books less expected cancellations, in rooms and in their prices.
    kept: float
    kept_value: float
    # By type, the rooms that groups' blocks hold.
    held: Mapping[int, int]
    from_blocks: float
    computed: float
    override: int | None
    # The override, or else the computed figure.
    forecast: float
    low: float
    high: float

    @property
    def staying(self) -> float:
        return min(self.kept, self.forecast)

    @property
    def pickup(self) -> float:
        return self.forecast - self.staying

    @property
    def adr(self) -> float | None:
        return expected_adr(self.revenue, self.forecast)

    @property
    def revenue(self) -> float:
        from_the_books = self.kept_value * self.staying / self.kept if self.kept else 0
        return from_the_books * self.published.net_share + self.pickup * self.published.new_revenue

    def guests(self, on_the_books: float) -> float:
        return self.expected(on_the_books, self.published.new_guests)

    def expected(self, on_the_books: float, per_new_room: float) -> float:
        """Of what rooms bring with them: guests, arrivals, meals."""
        from_the_books = on_the_books * self.staying / self.books if self.books else 0
        return from_the_books + self.pickup * per_new_room


def expected_adr(revenue: float, rooms: float) -> float | None:
    """None where no room is expected, rather than the rate of a fraction of one."""
    return revenue / rooms if rooms >= 0.5 else None


def share_kept(at_the_run: float, time_left: float) -> float:
    """Cancellations that were due since the run have shown in the books already."""
    return 1 - (1 - at_the_run) * time_left


def live_night(
    night: ForecastNight,
    booked: Booked,
    *,
    held: Mapping[int, int],
    capacity: int,
    time_left: float,
    books_last_year: int | None,
    override: int | None,
) -> OutlookNight:
    """The same share of the open rooms still sells, less what was due in the days since the run."""
    firm_then = night.books * night.keep + night.held * night.block_share
    kept = booked.rooms * share_kept(night.keep, time_left)
    from_blocks = sum(held.values()) * night.block_share
    to_come = (night.forecast - min(firm_then, night.capacity)) * time_left
    if to_come > 0:
        slack = RESALE_SHARE * night.capacity
        open_now = max(capacity - kept - from_blocks, 0) + slack
        open_then = max(night.capacity - firm_then, 0) + slack
        to_come *= open_now / open_then
    firm_now = min(kept + from_blocks, capacity)
    computed = min(max(firm_now + to_come, 0), capacity)
    forecast = computed if override is None else min(override, capacity)
    moved = computed - night.forecast
    # Nothing is known of rooms that have opened since the run.
    opened = max(capacity - night.capacity, 0)
    return OutlookNight(
        date=night.date,
        published=night,
        books=booked.rooms,
        capacity=capacity,
        books_last_year=books_last_year,
        time_left=time_left,
        kept=kept,
        kept_value=booked.value * share_kept(night.value_keep, time_left),
        held=held,
        from_blocks=from_blocks,
        computed=computed,
        override=override,
        forecast=forecast,
        low=max(min(night.low + moved, forecast), 0),
        high=min(max(night.high + moved + opened, forecast), capacity),
    )
