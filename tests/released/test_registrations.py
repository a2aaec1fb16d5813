"""What guests registered under 33102a8 becomes occupants and documents."""

import pytest

pytestmark = pytest.mark.own_database

UPGRADE = """
from datetime import date, time
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from compliance.models.registration_forms import RegistrationSettings
from online.models import Booking
from online.typed_details import places_in
from reservations.models import Guest, IdentityDocument, Stay
from reservations.occupants.person import people_of
from resort.workflows.occupants.document_retention import expired_documents
from resort_core.models import Property

old = MigrationExecutor(connection).migrate([
    ("core", "0005_operations"), ("reservations", "0005_channels"), ("online", "0001_initial"),
]).apps
def add(model, **fields):
    return old.get_model(model).objects.create(**fields)

add("core.Property", name="Hotel", country="AT", currency="EUR", time_zone="UTC",
    business_date=date(2027, 1, 1))
kind = add("reservations.RoomType", code="DBL", name="Double")

def person(name, born_on="", nationality="", document=""):
    return {"name": name, "born_on": born_on, "nationality": nationality, "document": document}

def book(reference, rooms, people, address="Weg 1", passed_on=False):
    guest = add("reservations.Guest", name="Anna von Berg") if people else None
    holder = add("reservations.Guest", name="Another") if passed_on else guest
    reservation = add("reservations.Reservation", reference=reference, guest=holder)
    for status, adults in rooms:
        add("reservations.Stay", reservation=reservation, status=status, adults=adults, room_type=kind,
            arrival=date(2027, 2, 1), departure=date(2027, 2, 3))
    registration = {"address": address, "country": "DE", "phone": "089 1", "arrives_at": "18:30"}
    add("online.Booking", reservation=reservation, guest=guest, token=reference, created_at=timezone.now(),
        confirmed_at=timezone.now(), registration=registration | {"people": people} if people else None)

anna = person("Anna von Berg", "1980-05-06", "DE", "C01X00T47")
others = [person("Rossi, Gian Maria"), person("Cher"), person("[erased]", "2001-01-01", "FR", "GONE")]
long_address = "\\n".join(["x" * 99] * 5)
book("rooms", [("confirmed", 1), ("confirmed", 1)], [anna, *others], "Hof 2\\nWeg 1\\n80331 München")
book("cancelled", [("cancelled", 1), ("stayed", 1)], [anna, others[0]], long_address)
book("erased", [("stayed", 1)], None)
book("passed", [("confirmed", 1)], [anna], passed_on=True)

call_command("migrate", verbosity=0)

def rooms_of(reference):
    return [people_of(stay) for stay in Stay.objects.filter(reservation__reference=reference).order_by("id")]

[first], second = rooms_of("rooms")
assert (first.given_names, first.surname, first.born_on) == ("Anna", "von Berg", date(1980, 5, 6))
assert (first.citizenship, first.document.number) == ("DE", "C01X00T47")
assert (first.street, first.postcode, first.town, first.country) == ("Hof 2, Weg 1", "80331", "München", "DE")
names = [(each.given_names, each.surname) for each in second]
assert names == [("Gian Maria", "Rossi"), ("", "Cher"), ("", "")]
assert (second[2].born_on, bool(second[2].document), second[2].citizenship) == (None, False, "FR")
booking = Booking.objects.get(token="rooms")
assert (booking.phone, booking.arrives_at, bool(booking.registered_at)) == ("089 1", time(18, 30), True)
stays = booking.reservation.stays.order_by("id")
assert not any(place.held for stay in stays for place in places_in(stay, booking))
assert stays[0].occupants.get().guest == booking.guest

[left_at_home], [came] = rooms_of("cancelled")
assert (left_at_home.surname, came.surname) == ("Rossi", "von Berg")
assert came.street.split() == long_address.split()
assert rooms_of("erased") == rooms_of("passed") == [[]]
assert "Anna von Berg 1980-05-06 DE C01X00T47" in Booking.objects.get(token="passed").guest.notes
hotel = Property.current()
assert IdentityDocument.objects.count() == 2 and expired_documents(hotel, date(2030, 1, 1)) == []
assert RegistrationSettings.current(hotel).starts_on == date(2027, 1, 1)
print(Booking.objects.exclude(registered_at=None).count())
"""


def test_registrations_come_along_whole(installation):
    assert installation.python(UPGRADE) == "2"
