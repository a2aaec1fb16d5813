from importlib import import_module

from django.apps import apps
from django.db import connection, models
from django.db.migrations.state import ProjectState

from reservations.audit_events.rooms import RoomWasUnknown
from reservations.models import Stay
from reservations.room_assignment.stays_without_room import stays_without_room
from resort_core.models import Import, Property, Revision
from tests.support.desk import sell, stay_request
from tests.support.files import stay

migration = import_module("reservations.migrations.0014_why_a_stay_needs_a_room")


def test_the_reason_is_data_and_is_shown_in_words(load, as_role):
    load([stay("1", 5, room="999")])
    waiting = Stay.objects.get()
    assert waiting.why_it_needs_a_room == RoomWasUnknown("999")
    client = as_role("front_desk")
    for address in (f"/reservations/{waiting.reservation_id}/", "/reservations/without-room/"):
        assert "Room 999 does not exist" in client.get(address).text


def test_a_stored_sentence_stays_readable(rates):
    waiting, _ = sell(stay_request(), stay_request())
    with connection.cursor() as cursor:
        connection.check_constraints()
        cursor.execute("ALTER TABLE reservations_stay ADD COLUMN unhoused_because varchar(100) DEFAULT ''")
    state = ProjectState.from_apps(apps)
    state.add_field("reservations", "stay", "unhoused_because", models.CharField(max_length=100), True)
    old_stays = state.apps.get_model("reservations", "Stay")._base_manager
    old_stays.filter(pk=waiting.pk).update(unhoused_because="Room 101 is out of order")
    migration.keep_sentences_of_stays(state.apps, None)
    [entry] = stays_without_room(Property.current())
    assert (entry.stay, str(entry.reason)) == (waiting, "Room 101 is out of order")


def test_a_sentence_that_an_import_noted_comes_along(hotel):
    batch = Import.objects.create()
    for notes in ({"unhoused_because": "Room 9 is taken"}, {"unhoused_because": ""}, {}):
        Revision.objects.create(batch=batch, subject_id=1, before={"rows": [], "notes": notes})
    migration.keep_sentences_of_imports(apps, None)
    reasons = [each.before["notes"].get("needs_room_because") for each in Revision.with_staged.order_by("pk")]
    assert reasons == [{"kind": "Written", "text": "Room 9 is taken"}, None, None]
