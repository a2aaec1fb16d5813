from decimal import Decimal

import pytest

from reservations.models import Board, Company, RatePlan, RoomType
from resort.workflows.portal_bookings import receive
from resort_channels.adapters import shake_hands
from resort_channels.bookings.revision import BookedRoom, Revision, RevisionStatus
from resort_channels.mapping.changes import save_mapping
from resort_channels.mapping.records import MappedRoom, Rate, mapping_of
from resort_channels.mapping.suggestions import matching_types
from resort_channels.sending.adapter import Listing
from resort_channels.sending.going_live import end_selling, go_live, pause
from resort_channels.sending.sender import send_due
from resort_core import audit
from resort_core.refusals import Refusal
from tests.support.channex import mapped_channel, plan_id, room_id
from tests.support.desk import free, room_type
from tests.support.files import day
from tests.support.forms import fields_of, notes_on, press


@pytest.fixture
def channel(rates, channex):
    return mapped_channel(channex)


@pytest.fixture
def manager(as_role):
    return as_role("manager")


def form_of(client, channel, query=""):
    return client.get(f"/channels/{channel.pk}/mapping/{query}")


def rate_field(code):
    return f"rate-{room_id(code)}-{plan_id(code)}"


def test_matches_are_suggested_by_name_and_saved_only_by_the_manager(channel, channex, manager, rates):
    Board.objects.filter(code="HB").update(is_active=True)
    rates.save()
    half_board = channex.add_plan(room_id("DBL"), "Standard rate, half board")
    channex.add_plan(room_id("DBL"), "Mobile deal")
    channex.add_room("Chalet")
    channel.room_mappings.all().delete()

    page = press(manager, form_of(manager, channel), "Fetch the lists again")
    assert "Chalet" in page.text
    page = form_of(manager, channel)
    assert mapping_of(channel) == []
    page = press(manager, page, "Save", markup="7,5", **{f"held-{room_id('DBL')}": "2"})

    assert page.wsgi_request.path.endswith("/preview/")
    doubles = {plan_id("DBL"): Rate(rates.pk), half_board: Rate(rates.pk, Board.objects.get(code="HB").pk)}
    assert mapping_of(channel) == [
        MappedRoom(room_type("DBL").pk, room_id("DBL"), doubles, held_back=2),
        MappedRoom(room_type("STE").pk, room_id("STE"), {plan_id("STE"): Rate(rates.pk)}),
    ]
    trail = [entry.text for entry in audit.trail(channel)]
    assert "Markup 7.5%, 30 days on sale" in trail
    assert "Suite is sold as “Suite”. Rates: Standard as “Standard”." in trail


@pytest.mark.parametrize(
    ("theirs", "expected"),
    [
        (["Junior Suite", "Suite"], {"Suite": 3}),
        (["Superior Double Room", "Double Room"], {"Superior Double Room": 2, "Double Room": 1}),
        (["Double or Suite", "Chalet", "Room"], {}),
    ],
)
def test_a_name_that_could_be_two_things_suggests_nothing(theirs, expected):
    ours = {1: "Double", 2: "Double superior", 3: "Suite"}
    assert matching_types([Listing(name, name) for name in theirs], ours) == expected


def test_what_was_left_out_is_suggested_again_only_on_request(channel, manager):
    suite = f"room-{room_id('STE')}"
    press(manager, form_of(manager, channel), "Save", **{suite: ""})
    page = form_of(manager, channel)
    assert fields_of(page, "Save")[suite] == [""]
    assert "this channel does not sell: Suite" in page.text
    assert fields_of(form_of(manager, channel, "?suggest"), "Save")[suite] == [str(room_type("STE").pk)]


def test_once_selling_has_ended_a_change_is_not_said_to_reach_the_portal(channel, manager):
    go_live(channel=channel, user=None)
    end_selling(channel=channel, user=None)
    saved = press(manager, form_of(manager, channel), "Save", markup="10")
    assert notes_on(saved, "success") == ["The mapping is saved."]


def test_a_live_channel_asks_before_it_closes_something(channel, channex, manager):
    go_live(channel=channel, user=None)
    send_due(channel)
    changes = {f"room-{room_id('STE')}": "", rate_field("DBL"): "", "markup": "10"}
    changes[f"held-{room_id('DBL')}"] = "10"

    asked = press(manager, form_of(manager, channel), "Save", **changes)
    [question] = notes_on(asked, "warning")
    assert "“Suite” is closed on the portal, with all its rates." in question
    assert "“Standard” is closed on the portal for Double." in question
    assert "“Double” is sold out on the portal" in question
    assert "from a markup of 0% to one of 10%" in question
    assert len(mapping_of(channel)) == 2

    press(manager, asked, "Save anyway")
    send_due(channel)
    assert channex.availability[room_id("STE")][day(3)] == 0
    assert channex.held(plan_id("DBL"), day(3))["stop_sell"]
    assert notes_on(press(manager, asked, "Save anyway"), "info") == [
        "The mapping is like that already. Nothing new was saved."
    ]


def test_only_a_change_of_the_mapping_outdates_its_form(channel, manager):
    held = f"held-{room_id('DBL')}"
    older = form_of(manager, channel)
    go_live(channel=channel, user=None)
    pause(channel=channel, user=None)
    assert "The mapping is saved." in press(manager, older, "Save", **{held: "1"}).text
    assert "nothing more was saved" in press(manager, older, "Save", **{held: "5"}).text
    assert mapping_of(channel)[0].held_back == 1


@pytest.mark.parametrize(
    ("name", "typed", "said"),
    [
        ("markup", "-60", "greater than or equal to -50"),
        ("days_ahead", "731", "less than or equal to 730"),
        ("days_ahead", "", "required"),
        ("held", "201", "less than or equal to 200"),
        ("held", "-1", "greater than or equal to 0"),
    ],
)
def test_a_number_out_of_bounds_is_named(channel, manager, name, typed, said):
    field = f"held-{room_id()}" if name == "held" else name
    page = press(manager, form_of(manager, channel), "Save", **{field: typed})
    assert page.text.count(said) == 1
    assert not audit.version(channel)


def test_one_room_type_cannot_be_sold_as_two(channel, manager):
    page = press(
        manager, form_of(manager, channel), "Save", **{f"room-{room_id('STE')}": room_type("DBL").pk}
    )
    assert "Double is chosen twice" in notes_on(page, "error")[0]


def test_a_rate_plan_belongs_to_its_room_type_at_channex(channel, rates):
    room = MappedRoom(room_type("DBL").pk, room_id("DBL"), {plan_id("STE"): Rate(rates.pk)})
    with pytest.raises(Refusal, match="does not list"):
        save_mapping(channel=channel, rooms=[room], user=None)


def test_a_contracted_plan_cannot_be_mapped(channel, manager):
    contracted = RatePlan.objects.create(name="Tour operator", company=Company.objects.create(name="Tours"))
    assert "Tour operator" not in form_of(manager, channel).text
    room = MappedRoom(room_type("DBL").pk, room_id("DBL"), {plan_id("DBL"): Rate(contracted.pk)})
    with pytest.raises(Refusal, match="contracted with Tours"):
        save_mapping(channel=channel, rooms=[room], user=None)


def test_what_has_left_the_lists_is_marked_and_stays_mapped(channel, channex, manager):
    del channex.plans[plan_id("STE")]
    shake_hands(channel)
    before = mapping_of(channel)
    page = form_of(manager, channel)
    assert page.text.count("Not listed any more") == 1
    press(manager, page, "Save", markup="3")
    channel.refresh_from_db()
    assert (mapping_of(channel), channel.markup) == (before, Decimal(3))


def test_a_failed_fetch_keeps_what_was_typed(channel, channex, manager):
    channex.is_down = True
    page = press(manager, form_of(manager, channel), "Fetch the lists again", markup="12")
    assert "could not be fetched" in notes_on(page, "error")[0]
    assert fields_of(page, "Save")["markup"] == ["12"]


def test_deleting_something_mapped_names_the_channel(channel, manager, rates):
    board = Board.objects.get(code="HB")
    chalet = RoomType.objects.create(code="CH", name="Chalet")
    channel.room_mappings.create(room_type=chalet, code="chalet").rates.create(plan=rates, board=board)
    for slug, item in (("room-types", chalet), ("plans", rates), ("boards", board)):
        address = f"/settings/{slug}/{item.pk}/delete/"
        page = manager.get(address)
        assert "It is used by the channel Channex." in page.text
        assert manager.post(address, fields_of(page), follow=True).status_code == 200
        item.refresh_from_db()


def test_a_booking_that_waited_for_the_mapping_is_booked_by_saving_it(channel, manager):
    channel.room_mappings.all().delete()
    room = BookedRoom(
        room_code=room_id(),
        plan_code=plan_id(),
        arrival=day(3),
        departure=day(5),
        adults=2,
        total=Decimal(180),
    )
    new = Revision(booking_id="1", revision_id="1", revised_at=None, status=RevisionStatus.NEW, rooms=(room,))
    receive(channel, new)
    assert free(3) == 10
    assert (
        "1 booking that waited is on the books now." in press(manager, form_of(manager, channel), "Save").text
    )
    assert free(3) == 9
