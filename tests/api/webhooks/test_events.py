import json
from datetime import timedelta

import pytest
from django.db import transaction

from inquiries.inquiry_edits import record_inquiry
from online.models import SiteSettings
from reservations.inventory.outages import take_out_of_order
from reservations.models import Guest, Room
from reservations.pricing.stay_request import ANY_ROOM
from reservations.profile_merge import merge
from reservations.profiles import update_profile
from reservations.room_assignment.automatic_assignment import assign_rooms
from reservations.sales.options import expire_options
from resort.api.webhooks import event_queue, sender
from resort.api.webhooks.event_types import EventType
from resort.api.webhooks.models import Delivery
from resort.workflows.cancellation import cancel, reinstate
from resort.workflows.check_in import check_in, undo_check_in
from resort.workflows.check_out import preview_check_out, undo_check_out
from resort.workflows.import_undo import undo_import
from resort.workflows.privacy.erasure import erase_guest
from resort_core.models import Import
from tests.api.webhooks.conftest import add, clean
from tests.site.conftest import Visitor
from tests.support import files
from tests.support.bills import arrive, folio_of, invoice, pay, post
from tests.support.desk import change, pass_time, room, see_off, sell, stay_request
from tests.support.files import day


@pytest.fixture
def news(books, webhook):
    """The events since it was last called, or those whose type begins so."""

    def news(prefix=""):
        event_queue.queue_new_events()
        events = [json.loads(body) for body in Delivery.objects.order_by("id").values_list("body", flat=True)]
        Delivery.objects.all().delete()
        return [event for event in events if event["type"].startswith(prefix)]

    return news


def types(events):
    return [event["type"] for event in events]


def moves(events):
    return [
        tuple(event["data"][which] and event["data"][which]["number"] for which in ("former_room", "room"))
        for event in events
    ]


def test_a_reservation_is_made_changed_and_cancelled_room_by_room(news, settings):
    settings.RESORT_URL = "https://pms.example.com"
    first, second = sell(stay_request(room_id=room("101")), stay_request())
    [made] = news()
    api = "https://pms.example.com/api/v1"
    assert (made["type"], made["timestamp"]) == ("reservation.created", "2025-06-10T10:00:00.000000Z")
    assert made["data"]["reservation"]["url"] == f"{api}/reservations/{first.reservation_id}/"
    assert made["data"]["stays"][0] == {
        "id": first.pk,
        "url": f"{api}/stays/{first.pk}/",
        "status": "confirmed",
        "room": {"id": room("101"), "number": "101"},
    }
    change(second, adults=1)
    assert types(news()) == ["reservation.changed"]
    cancel(stay=first, user=None)
    assert types(news()) == ["reservation.changed"]
    reinstate(stay=first, user=None)
    assert types(news()) == ["reservation.changed"]
    cancel(stay=first, user=None, all_rooms=True)
    assert types(news()) == ["reservation.cancelled"]


def test_an_option_that_the_worker_expires_is_cancelled(news, clock):
    sell(stay_request(), option_until=clock.now + timedelta(hours=1))
    assert news("reservation.created")[0]["data"]["stays"][0]["status"] == "option"
    clock.now += timedelta(hours=2)
    expire_options()
    assert types(news()) == ["reservation.cancelled"]


def test_the_door_events_name_the_stay_and_the_room_that_it_had_at_the_time(news):
    _, stay = sell(stay_request(0, room_id=room("105")), stay_request(0, room_id=room("101")))
    check_in(stay=stay, user=None)
    undo_check_in(stay=stay, user=None)
    check_in(stay=stay, user=None)
    change(stay, room_id=room("102"))
    see_off(stay=stay)
    undo_check_out(stay=stay, user=None)
    events = [event for event in news() if event["type"].startswith(("stay.", "room."))]
    assert [(event["type"], event["data"]["room"]["number"]) for event in events] == [
        ("stay.checked_in", "101"),
        ("stay.check_in_undone", "101"),
        ("stay.checked_in", "101"),
        ("room.state_changed", "101"),
        ("stay.room_changed", "102"),
        ("room.state_changed", "102"),
        ("stay.checked_out", "102"),
        ("stay.check_out_undone", "102"),
    ]
    assert {event["data"]["stay"]["id"] for event in events if "stay" in event["data"]} == {stay.pk}
    assert events[3]["data"]["state"] == "dirty"
    assert moves([events[4]]) == [("101", "102")]


def test_moves_that_resort_makes_itself_are_told(news):
    stay = sell(stay_request(kind="STE"))
    assign_rooms(first=day(0), last=day(9), user=None)
    stay.refresh_from_db()
    given = stay.room.number
    [other] = {"201", "202"} - {given}
    for number in (given, other):
        out = Room.objects.get(number=number)
        take_out_of_order(room=out, first_night=day(3), last_night=day(4), reason="Leak", user=None)
    assert moves(news("stay.")) == [(None, given), (given, other), (other, None)]


def test_a_room_that_is_chosen_automatically_has_its_number(news):
    stay = sell(stay_request())
    change(stay, room_id=ANY_ROOM)
    stay.refresh_from_db()
    assert moves(news("stay.")) == [(None, stay.room.number)]


@pytest.mark.parametrize("looks_in_between", [True, False])
def test_a_visitors_hold_is_no_reservation_until_it_is_booked(news, clock, looks_in_between):
    SiteSettings.objects.create(is_open=True, unchecked_percent=100)
    Visitor("203.0.113.2").hold()
    clock.now += timedelta(hours=1)
    expire_options()
    visitor = Visitor()
    visitor.hold()
    assert not looks_in_between or news() == []
    assert visitor.order(200).status_code == 302
    assert types(news()) == ["reservation.created"]


def test_what_is_rolled_back_or_only_previewed_is_not_told(news):
    stay = arrive()
    news()
    preview_check_out(stay)
    with transaction.atomic():
        sell(stay_request())
        transaction.set_rollback(True)
    assert news() == []
    clean(110)
    assert types(news()) == ["room.state_changed"]


def test_money_and_the_night_audit(news, clock):
    stay = arrive()
    folio = folio_of(stay)
    news()
    post(folio, 9)
    pay(folio, 9)
    invoice(folio)
    charge, payment, issued = news()
    assert types([charge, payment, issued]) == ["charge.posted", "payment.recorded", "invoice.issued"]
    assert charge["data"]["charge"]["id"] == folio.lines.get().pk
    assert issued["data"]["reservation"]["id"] == stay.reservation_id
    pass_time(clock, days=1)
    night, audit = news()
    assert (night["type"], audit["type"]) == ("charge.posted", "night_audit.completed")
    assert audit["data"] == {"closed_date": "2025-06-10", "business_date": "2025-06-11"}


def test_a_guest_is_changed_merged_and_erased(news):
    stay = sell(stay_request())
    cancel(stay=stay, user=None)
    guest = stay.reservation.guest
    twin = Guest()
    update_profile(twin, {"name": "Ada Example"}, user=None)
    ids = (guest.pk, twin.pk)
    update_profile(guest, {"phone": "+351 21 000 0000"}, user=None)
    merge(keep=guest, drop=twin, user=None)
    changed, merged = news("guest.")
    assert types([changed, merged]) == ["guest.changed", "guest.merged"]
    assert (merged["data"]["guest"]["id"], merged["data"]["former_guest"]["id"]) == ids
    erase_guest(guest=guest, user=None)
    [erased] = news("guest.")
    assert (erased["type"], erased["data"]) == ("guest.erased", {"guest": {"id": ids[0]}})


def test_an_import_is_one_event_however_many_it_changes(news, load):
    load([files.stay("A", 5), files.stay("B", 5)])
    load([files.stay("A", 6), files.stay("B", 6)])
    batch = Import.objects.latest("id")
    undo_import(batch=batch, user=None)
    events = news()
    assert types(events) == ["import.published", "import.published", "import.undone"]
    assert events[-1]["data"] == {"import": {"id": batch.pk, "kind": "reservations"}}


def test_every_address_in_an_event_answers_and_no_event_names_a_person(news, api):
    stay = arrive(name="Zita Unusual")
    update_profile(stay.reservation.guest, {"email": "zita@example.com"}, user=None)
    post(folio_of(stay), 9, text="Flowers for Zita")
    see_off(stay=stay)
    invoice(folio_of(stay))
    record_inquiry(guest="Zita Unusual", message="Zita asks")
    events = news()
    assert {"inquiry.created", "invoice.issued", "guest.changed"} <= set(types(events))
    assert "zita" not in json.dumps(events).lower()
    records = [part for event in events for part in event["data"].values() if isinstance(part, dict)]
    for url, pk in {record["url"]: record["id"] for record in records if "url" in record}.items():
        assert api("get", url).json()["id"] == pk


def test_a_webhook_gets_only_what_it_chose_and_nothing_from_before_it(rates, receiver, tick, monkeypatch):
    monkeypatch.setattr(event_queue, "_ROWS_AT_ONCE", 2)
    sell(stay_request())
    add(receiver, [EventType.RESERVATION_CREATED])
    clean(101, 102, 103, 104)
    stay = sell(stay_request())
    tick()
    assert [event["data"]["reservation"]["id"] for event in receiver.taken] == [stay.reservation_id]
    assert not sender.is_due()


def test_a_sale_knows_nothing_of_webhooks(rates, receiver, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert not sender.is_due()
    add(receiver)
    request = stay_request()
    with django_assert_num_queries(100, exact=False) as queries:
        sell(request)
    assert [query["sql"] for query in queries if '"api_' in query["sql"]] == []
