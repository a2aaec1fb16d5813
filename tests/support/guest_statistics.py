"""Past stays written straight into the tables, and the statistics of days counted from today."""

from dataclasses import astuple, replace

from compliance.guest_statistics.report import GuestStatistics
from reservations.models import Night, Occupant, Reservation, Stay
from reservations.occupants.person import OWN_FIELDS
from resort_core.dates import nights_between
from resort_core.models import Property
from tests.support.desk import room_type
from tests.support.files import day
from tests.support.occupants import ADA

MILANESE = replace(ADA, given_names="Emil", sex="M", citizenship="AT", country="IT", town="Milano")


def past_stay(arrival, departure, *people, adults=None, status="stayed", **of_reservation):
    """Its occupants have no region stored."""
    kind = room_type("DBL")
    reservation = Reservation.objects.create(reference=f"P{Reservation.objects.count()}", **of_reservation)
    stay = Stay.objects.create(
        reservation=reservation,
        status=status,
        arrival=arrival,
        departure=departure,
        room_type=kind,
        adults=adults or len(people),
    )
    Night.objects.bulk_create(
        Night(stay=stay, date=night, room_type=kind, price=100, booked_on=arrival)
        for night in nights_between(arrival, departure)
    )
    Occupant.objects.bulk_create(
        Occupant(stay=stay, position=place, **{name: getattr(person, name) for name in OWN_FIELDS})
        for place, person in enumerate(people)
    )
    return stay


def statistics(first, last):
    return GuestStatistics(Property.current(), day(first), day(last))


def movements(report):
    """By day and residence: the night before, arrived, departed and nights."""
    return {
        (each.date, residence.code): astuple(movement)
        for each in report.days
        for residence, movement in each.by_residence.items()
    }


def by_code(report):
    """Arrivals and nights."""
    return {code: (arrived, nights) for _, code, arrived, _, nights in report.tables.by_residence().rows}
