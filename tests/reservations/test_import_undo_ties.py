"""Undoing an import whose reservations other records point at."""

from datetime import UTC, datetime

import msgspec

from reservations.imports.reimport import StayNotes
from reservations.models import BlockedNight, Guest, Note, Reservation
from resort_channels.ical.poll import take_calendar
from tests.channels.test_calendars import add_feed, blocks
from tests.reservations.test_import_undo import undo
from tests.support.calendars import calendar
from tests.support.desk import free
from tests.support.files import day, stay


def test_import_can_be_undone_beside_notes(load, staff, capsys):
    load([stay(name, 5, guest_name=f"{name} Example") for name in ("Ada", "Bo", "Cy")])
    noted = Reservation.objects.get(reference="Ada")
    Note.objects.create(text="Cot", reservation=noted, author=staff["manager"])
    Note.objects.create(text="Nuts", guest=Guest.objects.get(name="Bo Example"), author=staff["manager"])
    undo()
    assert "2 reservations removed" in capsys.readouterr().out
    assert Reservation.objects.get() == noted
    assert sorted(Guest.objects.values_list("name", flat=True)) == ["Ada Example", "Bo Example"]
    assert Note.objects.count() == 2


def test_import_can_be_undone_and_a_portals_block_takes_its_room_again(rates, load):
    take_calendar(add_feed("Booking.com"), calendar((3, 5)))
    before = blocks(), free(3, "STE")
    load([stay("4182736450", 3, room_type="STE", room="201", channel="Booking.com")])
    assert BlockedNight.objects.exclude(stay=None).count() == 2
    undo()
    assert not Reservation.objects.exists()
    assert (blocks(), free(3, "STE")) == before


def test_a_revision_is_read_with_its_moment_spelt_either_way():
    """With a space and an offset, or as msgspec writes it."""
    changed_at = datetime(2025, 6, 10, 8, 0, 0, 123456, tzinfo=UTC)
    for spelling in (str(changed_at), msgspec.to_builtins(changed_at)):
        stored = {"stay": 1, "left": ["confirmed", str(day(3)), str(day(5)), spelling], "room": None}
        assert msgspec.convert(stored, StayNotes) == StayNotes(
            1, ("confirmed", day(3), day(5), changed_at), None
        )
