"""The dates and the party that a stay can have. Nobody can override these limits."""

from datetime import date

from reservations.catalogue import Catalogue
from reservations.pricing.stay_request import StayRequest
from resort_core.phrases import Plural
from resort_core.refusals import Refusal

MAX_NIGHTS = 365
MAX_DAYS_AHEAD = 3 * 366


def check_dates(arrival: date, departure: date, today: date, before: StayRequest | None = None) -> None:
    """Dates that a stay has already are not questioned."""
    if departure < arrival:
        raise Refusal("departure_before_arrival", "The departure is before the arrival.", field="departure")
    if not before or arrival != before.arrival:
        if arrival < today:
            raise Refusal(
                "arrival_before_business_date",
                "The arrival is before the business date, {today}.",
                today=today,
                field="arrival",
            )
        if (arrival - today).days > MAX_DAYS_AHEAD:
            raise Refusal("arrival_too_far", "The arrival is more than three years away.", field="arrival")
    longest = max(MAX_NIGHTS, len(before.nights)) if before else MAX_NIGHTS
    if (departure - arrival).days > longest:
        raise Refusal(
            "stay_too_long", "A stay has at most {most} nights.", most=MAX_NIGHTS, field="departure"
        )
    if before and departure != before.departure and departure < today:
        raise Refusal(
            "departure_before_business_date",
            "The departure is before the business date, {today}.",
            today=today,
            field="departure",
        )


def check_party(stay_request: StayRequest, catalogue: Catalogue, before: StayRequest | None) -> None:
    if before and (stay_request.party, stay_request.taken_type_id) == (before.party, before.taken_type_id):
        return
    kind = catalogue.types[stay_request.taken_type_id]
    if stay_request.adults < 1:
        raise Refusal("room_without_adult", "A room needs at least one adult.", field="adults")
    if stay_request.adults > kind.max_adults:
        raise Refusal(
            "too_many_adults_for_type",
            Plural("{room_type} takes at most {count} adult.", "{room_type} takes at most {count} adults."),
            room_type=kind,
            count=kind.max_adults,
            field="adults",
        )
    if stay_request.guests > kind.max_guests:
        raise Refusal(
            "too_many_guests_for_type",
            Plural("{room_type} takes at most {count} guest.", "{room_type} takes at most {count} guests."),
            room_type=kind,
            count=kind.max_guests,
            field="child_ages",
        )
