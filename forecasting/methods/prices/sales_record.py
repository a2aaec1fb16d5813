"""What the recommender knows of a hotel. Days are ordinals, and a room type is its row in the calendar."""

from dataclasses import dataclass

from forecasting.methods.booking_history import Flags, Floats, Integers

# In place of the day on which a stay was cancelled.
NOT_RELEASED = 10**7
# In place of a minimum stay, for a night that is not on sale.
STOPPED = 10**3
# Likewise, for a night that is on sale but on which nobody may arrive.
NO_ARRIVAL = STOPPED - 1
# In place of the day of booking, where an import did not say.
UNKNOWN_DAY = 0


@dataclass(frozen=True)
class Stays:
    """One entry for each room that was booked, cancelled or not."""

    arrival: Integers
    nights: Integers
    room_type: Integers
    booked_on: Integers
    released_on: Integers
    # Of a block or a contract, so that the calendar's price does not sway it.
    is_contracted: Flags


@dataclass(frozen=True)
class TurnedAway:
    """Requests and searches for which there was no room."""

    arrival: Integers
    nights: Integers
    asked_on: Integers
    # How many rooms each would have booked: a search is far less than one.
    rooms: Floats


@dataclass(frozen=True)
class CellChanges:
    """Each time that a cell of the calendar took another value, oldest first."""

    made_on: Integers
    night: Integers
    room_type: Integers
    before: Floats
    after: Floats
    # By accepting a recommendation, and not by a person's own choice. `before` is NaN for a first price.
    is_recommended: Flags


@dataclass(frozen=True)
class Calendar:
    """As it stands. A row for each room type, and a column for each night from `first_night` on."""

    first_night: int
    # The rooms that can be slept in.
    rooms: Integers
    # Those that nothing takes, or took. Options and blocks take rooms too. Below zero if overbooked.
    free: Integers
    # The default plan's, per room or per person. NaN where there is none.
    price: Floats
    # What a person last set, before any recommendation was accepted.
    list_price: Floats
    # On the day of arrival, or `NO_ARRIVAL`, or `STOPPED`.
    min_stay: Integers
    # What a person last set.
    list_min_stay: Integers


@dataclass(frozen=True)
class SalesRecord:
    """Nothing in it has happened after `today`, which is the first night that can be sold."""

    today: int
    calendar: Calendar
    stays: Stays
    turned_away: TurnedAway
    price_changes: CellChanges
    min_stay_changes: CellChanges
    # By room type, what the usual party pays for a night as a multiple of the calendar's price.
    party_factor: Floats
    # From tonight on, the rooms that the house is forecast to sell. NaN where there is no forecast.
    forecast: Floats
    # Where that figure is a manager's override.
    is_overridden: Flags
    # From tonight on, the share of the books that will not be cancelled. NaN where that is not known.
    keep: Floats

    def ahead(self, nights: int) -> slice:
        """The calendar's columns for so many nights from tonight on."""
        tonight = self.today - self.calendar.first_night
        return slice(tonight, tonight + nights)
