"""A manager's own figure for a night, in place of the forecast."""

from datetime import date

from forecasting.between_runs import OutlookNight
from forecasting.models import Override
from forecasting.outlook import current_outlook
from reservations.lock import locked_hotel
from reservations.models import Stay
from resort_core.consequence_warnings import ask_first
from resort_core.models import User
from resort_core.phrases import Phrase, Plural
from resort_core.refusals import Refusal


def override_forecast(
    *, night: date, rooms: int, note: str, user: User, accepted: str | None = None
) -> Override:
    with locked_hotel() as hotel:
        outlook = current_outlook(hotel)
        shown = outlook.night(night) if outlook else None
        if not shown:
            raise Refusal("night_not_forecast", "There is no forecast for {night}.", night=night)
        _refuse_impossible(shown, rooms)
        if not note:
            raise Refusal("override_needs_note", "Say why, for whoever reads the forecast.", field="note")
        standing = Override.objects.filter(date=night, ended_on=None)
        if same := standing.filter(rooms=rooms, note=note).first():
            return same
        if rooms < min(shown.books, shown.capacity):
            ask_first([_dropped_bookings(shown.books, rooms)], accepted=accepted)
        standing.update(ended_on=hotel.business_date)
        return Override.objects.create(
            date=night,
            rooms=rooms,
            forecast=shown.computed,
            note=note,
            user=user,
            made_on=hotel.business_date,
        )


def withdraw_override(*, night: date) -> None:
    with locked_hotel() as hotel:
        if night < hotel.business_date:
            raise Refusal("overridden_night_over", "That night is over.")
        Override.objects.filter(date=night, ended_on=None).update(ended_on=hotel.business_date)


def _refuse_impossible(night: OutlookNight, rooms: int) -> None:
    if not 0 <= rooms <= night.capacity:
        raise Refusal(
            "override_above_capacity", "That night has {rooms} rooms.", rooms=night.capacity, field="rooms"
        )
    in_house = Stay.objects.filter(status=Stay.Status.IN_HOUSE, departure__gt=night.date).count()
    if rooms < in_house:
        raise Refusal(
            "override_below_in_house",
            "Guests who are in the house have {rooms} rooms that night.",
            rooms=in_house,
            field="rooms",
        )


def _dropped_bookings(books: int, rooms: int) -> Phrase:
    booked = Phrase(
        Plural("{count:,} room is on the books.", "{count:,} rooms are on the books."), count=books
    )
    return Phrase(
        "{booked} With {rooms}, the forecast drops {dropped} of them. "
        "Revenue and staffing follow it. No booking is cancelled.",
        booked=booked,
        rooms=rooms,
        dropped=books - rooms,
    )
