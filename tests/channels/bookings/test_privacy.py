import json
import zipfile
from io import BytesIO

from django.core import serializers

from reservations.models import Guest, Reservation
from resort.workflows.portal_bookings import receive, tend_portal_bookings
from resort.workflows.privacy.erasure import erase_guest
from resort.workflows.privacy.export import export_guest
from resort_channels.bookings.revision import Booker
from resort_channels.models import PortalBooking, PortalRemark, PortalRevision, PortalRoom
from resort_core.models import Property
from tests.support.files import day
from tests.support.portal_bookings import bare_cancellation, send, sold

BO = Booker(first_name="Bo", surname="Sample", email="bo@example.org")


def all_that_is_stored():
    models = (PortalBooking, PortalRevision, PortalRoom, PortalRemark, Reservation, Guest)
    return serializers.serialize("json", [row for model in models for row in model.objects.all()])


def test_export_and_erasure_cover_linked_and_unlinked_bookings(channel):
    guest = send(channel, sold(), notes="Allergic to nuts").reservation.guest
    receive(channel, bare_cancellation())
    relayed = Booker(first_name="Ada", surname="Example", email="x1@guest.booking.com")
    send(channel, sold(kind="attic"), number="2", booker=relayed, notes="Wheelchair")
    send(channel, sold(kind="attic"), number="3", booker=BO)

    with zipfile.ZipFile(BytesIO(export_guest(guest=guest, user=None))) as archive:
        exported = json.loads(archive.read("guest.json"))
    revisions = str(exported["portal_revisions"])
    assert "nuts" in revisions and "Wheelchair" in revisions and "Sample" not in str(exported)

    erase_guest(guest=guest, user=None)
    send(channel, sold(), notes="Allergic to nuts")
    send(channel, sold(), step=20, notes="Allergic to nuts")
    send(channel, sold(), step=1, number="2", booker=relayed)

    stored = all_that_is_stored()
    assert not [word for word in ("Ada", "Example", "ada@", "x1@", "nuts", "Wheelchair") if word in stored]
    assert "bo@example.org" in stored


def test_a_rooms_own_guest_stays_erased(channel):
    send(channel, sold(guest_name="Bo Sample"))
    receive(channel, bare_cancellation())
    erase_guest(guest=Guest.objects.get(name="Bo Sample"), user=None)
    send(channel, sold(guest_name="Bo Sample"), step=20)
    assert "Sample" not in all_that_is_stored()


def test_names_go_ninety_days_after_the_departure(channel):
    send(channel, sold(kind="attic"), booker=BO)
    for days, is_named in ((95, True), (96, False)):
        Property.objects.update(business_date=day(days))
        tend_portal_bookings()
        assert ("Sample" in all_that_is_stored()) == is_named
    assert PortalRevision.objects.count() == 1
