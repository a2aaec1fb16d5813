"""What the report of a reservations import can say. See `resort_core.tables.findings`."""

from datetime import date
from decimal import Decimal

from reservations.audit_events.rooms import WhyWithoutRoom
from reservations.models import Stay
from resort_core.dates import Span
from resort_core.imports.findings import RecordCount
from resort_core.phrases import Phrase, Plural
from resort_core.stored_facts import AnyFact
from resort_core.tables.findings import CellFault, Finding


def _status_in_words(status: Stay.Status) -> str:
    return status.label.lower()


# Why a row cannot be read


class NotAMonth(CellFault):
    wording = "“{text}” is not a month"


class YearTooEarly(Finding):
    year: int
    first: int
    wording = "{year} is before {first}"


class NoSuchDay(Finding):
    month: str
    year: int
    day: int
    wording = "{month} {year} has no day {day}"


class StayTooLong(Finding):
    nights: int
    most: int
    wording = "{nights:,} nights is over the limit of {most}"


class CancelledBeforeBooked(Finding):
    cancelled_on: date
    booked_on: date
    wording = "cancelled on {cancelled_on:%Y-%m-%d}, before it was booked on {booked_on:%Y-%m-%d}"


class OverButEndsLater(Finding):
    departure: date
    wording = "the stay is marked as over, but ends in the future, on {departure:%Y-%m-%d}"


class BegunButBeginsLater(Finding):
    status: Stay.Status
    arrival: date

    def phrase(self) -> Phrase:
        return Phrase(
            "the stay is marked as {status}, but begins in the future, on {arrival:%Y-%m-%d}",
            status=_status_in_words(self.status),
            arrival=self.arrival,
        )


class DayInTheFuture(Finding):
    day: date
    wording = "{day:%Y-%m-%d} is in the future"


class TypesDoNotFitRooms(Finding):
    types: int
    rooms: int
    wording = "names {types} types for {rooms} rooms"


class TooManyTypes(Finding):
    types: int
    most: int
    wording = "names {types} types for at most {most} rooms"


class FewerPersonsThanChildren(Finding):
    persons: int
    children: int
    wording = "{persons} is fewer than the {children} children"


class NotAges(CellFault):
    most: int
    wording = "“{text}” is not a list of up to {most} ages from 0 to 17, such as “4, 11”"


class InTooManyRows(CellFault):
    most: int
    wording = "“{text}” is in over {most} rows"


class ReferenceOfAnotherStay(CellFault):
    row: int
    wording = "“{text}” is also in row {row}, for another guest on other dates"


# The summary


class ReservationCount(RecordCount):
    wording = Plural("{count:,} reservation", "{count:,} reservations")


class StatusCount(Finding):
    status: Stay.Status
    count: int

    def phrase(self) -> Phrase:
        return Phrase("{count:,} {status}", count=self.count, status=_status_in_words(self.status))


class ReservationsByStatus(Finding):
    count: int
    statuses: list[StatusCount]
    wording = Plural("{count:,} reservation: {statuses}.", "{count:,} reservations: {statuses}.")


class NightsStayed(Finding):
    count: int
    value: Decimal
    currency: str
    wording = Plural(
        "{count:,} night stayed, worth {value:,} {currency} at the file's rates.",
        "{count:,} nights stayed, worth {value:,} {currency} at the file's rates.",
    )


class NightsToCome(Finding):
    count: int
    value: Decimal
    currency: str
    wording = Plural(
        "{count:,} night in house or to come, worth {value:,} {currency} at the file's rates.",
        "{count:,} nights in house or to come, worth {value:,} {currency} at the file's rates.",
    )


class PaidAlready(Finding):
    amount: Decimal
    currency: str
    wording = "{amount:,} {currency} of that is paid already."


# Notices


class WithoutNight(Finding):
    wording = "Without a night, kept"


class NegativeRate(Finding):
    wording = "With a negative rate, kept"


class WithoutGuests(Finding):
    wording = "Without guests, kept"


class WithoutPrice(Finding):
    wording = "Without a price, counted as 0"


class WithoutBookingDate(Finding):
    wording = "Without a booking date, so of no use for learning pickup"


class WithoutCancellationDate(Finding):
    wording = "Cancelled on an unknown date"


class StatusFromDates(Finding):
    wording = "With a status worked out from the dates"


class Overdue(Finding):
    wording = "Should have arrived or left, so listed as overdue"


class UnknownRoom(Finding):
    wording = "In a room that the property does not have"


class RoomOfAnotherStay(Finding):
    wording = "In a room that another stay has too, kept without a room"


class WithoutRoomType(Finding):
    counted_as: str
    wording = "Without a room type, counted as {counted_as}"


class NewRoomType(Finding):
    wording = "Of a new room type, which has no rooms yet"


class SeveralRooms(Finding):
    wording = "Bookings of several rooms, each a reservation"


class AdjustmentsAdded(Finding):
    wording = "Changes to a price, added to their stay"


class AdjustmentsWithoutStay(Finding):
    wording = "Changes to the price of a stay that the file lacks, left out"


class PricePartsAdded(Finding):
    wording = "Further parts of a price, added up"


class ListedAgain(Finding):
    wording = "Listed again, counted once"


class EnteredByStaff(Finding):
    wording = "Entered by staff already, so left out"


class EnteredAs(Finding):
    reference: str
    stored_reference: str
    wording = "{reference} as {stored_reference}"


# Conflicts, and the other lists of rows


class OtherStatusInFile(Finding):
    status: Stay.Status

    def phrase(self) -> Phrase:
        return Phrase("is {status} in the file", status=_status_in_words(self.status))


class OtherDatesInFile(Finding):
    wording = "has other dates in the file"


class EnteredOtherwise(Finding):
    row: int
    entered: EnteredAs
    difference: AnyFact
    wording = "Row {row}, {entered}: entered by staff, and {difference}."


class RoomNoLongerBooked(Finding):
    reference: str
    wording = "{reference}: its booking no longer has this room. Cancel it at the desk."


class ChangedByStaff(Finding):
    row: int
    reference: str
    fields: list[str]

    def phrase(self) -> Phrase:
        return Phrase(
            "Row {row}, {reference}: changed by staff, and differs in {names}.",
            row=self.row,
            reference=self.reference,
            names=[name.replace("_", " ") for name in self.fields],
        )


class AnotherGuestOnOtherDates(Finding):
    row: int
    reference: str
    wording = "Row {row}, {reference}: another guest on other dates."


class KnownBy(Finding):
    """A booking's reference, with whichever of the others tells it apart."""

    reference: str
    source: str = ""
    portal_code: str = ""

    def phrase(self) -> Phrase:
        if self.source:
            return Phrase("{reference} from {source}", reference=self.reference, source=self.source)
        if self.portal_code:
            return Phrase(
                "{reference} (the portal's number is {code})", reference=self.reference, code=self.portal_code
            )
        return Phrase("{reference}", reference=self.reference)


class HereAlready(Finding):
    row: int
    in_file: KnownBy
    stored: KnownBy
    wording = "Row {row}, {in_file}: here as {stored}."


class HereOtherwise(HereAlready):
    difference: AnyFact
    wording = "Row {row}, {in_file}: here as {stored}, and {difference}."


class WithoutRoom(Finding):
    reference: str
    dates: Span
    why: WhyWithoutRoom
    wording = "{reference}, {dates}: {why}."
