import json
import logging
import zipfile
from io import BytesIO

from django.core import serializers
from django.db import connection

from reservations.models import Guest, Reservation
from resort.workflows.portal_bookings import receive, tend_portal_bookings
from resort.workflows.privacy.erasure import erase_guest
from resort.workflows.privacy.export import export_guest
from resort_channels.bookings.revision import Booker
from resort_channels.models import PortalBooking, PortalRemark, PortalRevision, PortalRoom
from resort_core.log_secrets import Redacting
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


def test_a_row_that_the_database_refuses_stays_out_of_the_log(channel, monkeypatch, caplog):
    def book_badly(*, reservation, **_):
        reservation.save()
        Reservation.objects.update(portal_code=None)

    monkeypatch.setattr("resort.workflows.portal_bookings.reservation.book", book_badly)
    booking = send(channel, sold(), notes="For Ada.\n\nAllergic to nuts")

    [record] = caplog.records
    logged = Redacting().format(record)
    assert ("nuts" in logging.Formatter().format(record)) == (connection.vendor == "postgresql")
    assert "IntegrityError" in logged and "book_badly" in logged
    assert not [word for word in ("Ada", "nuts") if word in logged + booking.error]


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
