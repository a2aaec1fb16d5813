"""The handshake, what is wanted, the rows of a call, and Channex's answers."""

import json
from datetime import timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reservations.pricing.booked_setup import Conditions
from reservations.pricing.rate_calendar import Cell
from resort_channels.channex import rows
from resort_channels.channex.adapter import Channex
from resort_channels.sending.adapter import Connection, Difference
from resort_channels.sending.grid import Row, Topic, count_cells, differing, merged
from resort_channels.sending.on_sale import ListedRoom, OnSale, Tariff
from resort_core.refusals import Refusal
from resort_core.web import url_fetch
from tests.support.fake_channex import HANG, KEY, LOSE, PROPERTY, FakeChannex, id_of
from tests.support.files import day, public_format

ROOM = ListedRoom(id_of("Double"), "Double", "", 3, 2, 2, ("101",))
PLAN = id_of(ROOM.code, "Half board")
PER_PERSON = Conditions(per_person=True, single_supplement=Decimal(15))
OPEN = Cell(Decimal(90))


@pytest.fixture(autouse=True)
def one_plan(channex):
    channex.add_plan(channex.add_room("Double"), "Half board")


def connect(channex, **changes):
    details = {"url": channex.url, "hotel_code": PROPERTY, "username": "", "secret": KEY, "currency": "EUR"}
    agreed = Channex(Connection(**details | changes)).handshake()
    return Channex(Connection(**details | changes, agreed=json.loads(json.dumps(agreed))))


def selling(*cells, conditions=PER_PERSON, code=PLAN):
    nights = {day(offset): cell for offset, cell in enumerate(cells)}
    tariff = Tariff(ROOM, code, "Half board", "", frozenset(), conditions, Decimal(0), "EUR", True, nights)
    return OnSale(day(0), max(nights), "EUR", [ROOM], {ROOM.code: dict.fromkeys(nights, 4)}, [tariff], False)


def messages_for(adapter, on_sale, confirmed=None, topic=Topic.RATES):
    wanted = adapter.wanted(topic, on_sale).grid
    dropped = {row: values for row, values in (confirmed or {}).items() if row not in wanted}
    changed = differing(wanted, confirmed or {})
    return adapter.messages(topic, Difference(on_sale, wanted, changed, dropped, not confirmed))


def rows_of(message):
    ids = ("property_id", "rate_plan_id", "room_type_id")
    rows = json.loads(message.body)["values"]
    return [{name: value for name, value in row.items() if name not in ids} for row in rows]


def reasons(adapter, on_sale):
    return [refusal.code for refusal in adapter.wanted(Topic.RATES, on_sale).refusals]


def test_the_handshake_lists_all_pages(channex):
    for number in range(12):
        room = channex.add_room(f"Suite {number:02}")
        channex.add_plan(room, "Flexible")
    listings = connect(channex).listings()
    assert [each.name for each in listings if not each.room][-2:] == ["Suite 10", "Suite 11"]
    assert len(listings) == 26
    assert listings[-1] == (PLAN, "Half board", ROOM.code)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"currency": "CHF"}, "sells in EUR, and Resort's prices are in CHF"),
        ({"secret": "wrong"}, "does not accept the API key"),
        ({"secret": "schlüssel…"}, "does not accept the API key"),
        ({"hotel_code": "../room_types"}, "Check the address and the property's id"),
    ],
)
def test_a_wrong_connection_is_explained(channex, changes, said):
    with pytest.raises(Refusal) as refused:
        connect(channex, **changes)
    assert said in str(refused.value)


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ((200, b"<html>Sign in</html>"), "not one that Channex gives"),
        ((200, b'{"data": []}'), "not one that Channex gives"),
        ((302, b""), "turned the call down (status 302)"),
        ((429, b""), "asks for a pause"),
        ((502, b"<html>"), "fault of its own (status 502)"),
        ((422, json.dumps({"errors": {"title": "Bad", "details": {"key": [KEY]}}}).encode()), "Bad, key •••"),
    ],
)
def test_an_error_is_in_plain_words_and_never_quotes_the_key(channex, monkeypatch, reply, said):
    monkeypatch.setattr(channex, "respond", lambda *_: reply)
    with pytest.raises(Refusal) as refused:
        connect(channex)
    assert said in str(refused.value)
    assert KEY not in str(refused.value)


@pytest.mark.parametrize(("how", "is_applied"), [(LOSE, True), (HANG, False), (500, False)])
def test_a_call_without_an_answer_is_a_refusal(channex, monkeypatch, how, is_applied):
    adapter = connect(channex)
    [message] = messages_for(adapter, selling(OPEN))
    channex.spoil(how)
    if how == HANG:
        monkeypatch.setattr(url_fetch, "SECONDS", 0.1)
    with pytest.raises(Refusal):
        adapter.send(message)
    assert bool(channex.restrictions[PLAN]) == is_applied


def test_prices_go_by_occupancy_as_texts_with_equal_ranges_in_one_row(channex):
    adapter = connect(channex)
    [message] = messages_for(adapter, selling(OPEN, OPEN, OPEN))
    prices = [{"occupancy": 1, "rate": "105.00"}, {"occupancy": 2, "rate": "180.00"}]
    rules = {"min_stay_arrival": 1, "max_stay": 0, "stop_sell": False}
    rules |= {"closed_to_arrival": False, "closed_to_departure": False}
    assert rows_of(message) == [{"date_from": "2025-06-10", "date_to": "2025-06-12", "rates": prices} | rules]
    answer = adapter.send(message)
    assert (answer.receipt, answer.rejections) == (id_of("task", len(channex.calls) - 1), ())
    assert channex.held(PLAN, day(2))["rates"] == {1: 105, 2: 180}


def test_only_changed_fields_are_sent(channex):
    adapter = connect(channex)
    confirmed = adapter.wanted(Topic.RATES, selling(OPEN, OPEN)).grid
    [message] = messages_for(adapter, selling(OPEN, OPEN._replace(min_stay=3)), confirmed)
    assert rows_of(message) == [{"date": "2025-06-11", "min_stay_arrival": 3}]


def test_the_property_says_how_far_ahead_and_which_minimum_stay(channex):
    channex.settings |= {"state_length": 100, "min_stay_type": "through"}
    adapter = connect(channex)
    on_sale = selling(*[OPEN._replace(min_stay=2)] * 120)
    for topic in adapter.topics():
        [message] = messages_for(adapter, on_sale, topic=topic)
        assert not adapter.send(message).rejections
        assert rows_of(message)[0]["date_to"] == str(day(99))
    assert channex.held(PLAN, day(0))["min_stay_through"] == 2
    assert reasons(adapter, on_sale) == ["channex_min_stay_through"]


@pytest.mark.parametrize(
    ("attributes", "of_property", "reason"),
    [
        ({"currency": "USD"}, {}, "channex_plan_currency"),
        ({"rate_mode": "auto"}, {}, "channex_plan_derived"),
        ({"inherit_max_stay": True}, {}, "channex_plan_derived"),
        ({}, {"max_price": 17_999}, "channex_price_out_of_bounds"),
        ({}, {"min_price": "105.01"}, "channex_price_out_of_bounds"),
    ],
)
def test_what_channex_would_sell_at_another_price_is_closed(channex, attributes, of_property, reason):
    channex.plans[PLAN] |= attributes
    channex.settings |= of_property
    adapter = connect(channex)
    adapter.send(*messages_for(adapter, selling(OPEN)))
    held = channex.held(PLAN, day(0))
    assert (held["stop_sell"], held["rates"]) == (True, {})
    assert reasons(adapter, selling(OPEN)) == [reason]


def test_a_plan_with_one_price_gets_that_of_its_largest_party(channex):
    channex.plans[PLAN] |= {"sell_mode": "per_room", "occupancies": [3]}
    adapter = connect(channex)
    assert rows_of(*messages_for(adapter, selling(OPEN)))[0]["rate"] == "270.00"
    assert reasons(adapter, selling(OPEN)) == ["channex_too_many_adults", "channex_one_price_a_room"]
    assert reasons(adapter, selling(OPEN, conditions=Conditions())) == ["channex_too_many_adults"]


def test_a_mapping_to_what_channex_has_deleted_is_named_and_not_sent(channex):
    adapter = connect(channex)
    wanted = adapter.wanted(Topic.RATES, selling(OPEN, code="gone"))
    assert wanted.grid == {}
    assert str(*wanted.refusals).startswith("Half board for Double is not sent")


@pytest.mark.parametrize(
    ("topic", "closing"), [(Topic.AVAILABILITY, {"availability": 0}), (Topic.RATES, {"stop_sell": True})]
)
def test_what_is_dropped_is_closed(channex, topic, closing):
    adapter = connect(channex)
    confirmed = adapter.wanted(topic, selling(OPEN, OPEN)).grid
    confirmed[Row("deleted", "deleted" * (topic == Topic.RATES), "stop_sell")] = {day(0): None}
    [message] = messages_for(adapter, OnSale(day(0), day(1), "EUR", [], {}, [], False), confirmed, topic)
    assert rows_of(message) == [{"date_from": "2025-06-10", "date_to": "2025-06-11"} | closing]
    assert message.drops == confirmed


def test_a_plan_that_loses_an_occupancy_stays_open(channex):
    adapter = connect(channex)
    confirmed = adapter.wanted(Topic.RATES, selling(OPEN)).grid
    lost = {Row(ROOM.code, PLAN, "rate_3"): {day(0): "270.00"}}
    [message] = messages_for(adapter, selling(OPEN), confirmed | lost)
    adapter.send(message)
    assert (message.drops, channex.sent("restrictions")) == (lost, [])


def test_a_warning_is_traced_to_the_cells_of_its_row(channex):
    adapter = connect(channex)
    confirmed = adapter.wanted(Topic.RATES, selling(OPEN, Cell(stop_sell=True), OPEN)).grid
    [message] = messages_for(adapter, selling(*[Cell(Decimal(price)) for price in (91, 92, 93)]), confirmed)
    channex.rejected_dates.add(day(1))
    [rejection] = adapter.send(message).rejections
    assert str(rejection.reason) == "Channex says: date is invalid."
    cells = {row.field: values for row, values in rejection.cells.items()}
    assert cells == {"rate_1": {day(1): "107.00"}, "rate_2": {day(1): "184.00"}, "stop_sell": {day(1): False}}


@pytest.mark.parametrize(
    ("warning", "nights"),
    [
        ({"rate_plan_id": PLAN, "date": "2025-06-11", "date_from": None}, [0, 1]),
        ({"rate_plan_id": PLAN, "date": None}, [0, 1, 2]),
        ("Something went wrong", [0, 1, 2]),
    ],
)
def test_in_doubt_every_row_that_may_be_meant_is_rejected(channex, monkeypatch, warning, nights):
    adapter = connect(channex)
    confirmed = adapter.wanted(Topic.RATES, selling(*[Cell(Decimal(50))] * 3)).grid
    [message] = messages_for(adapter, selling(OPEN, OPEN, Cell(Decimal(70))), confirmed)
    answer = json.dumps({"meta": {"message": "Success", "warnings": [warning]}}).encode()
    monkeypatch.setattr(channex, "respond", lambda *_: (200, answer))
    [rejection] = adapter.send(message).rejections
    assert sorted(rejection.cells[Row(ROOM.code, PLAN, "rate_2")]) == [day(night) for night in nights]


def test_the_documented_answers_are_understood(channex, monkeypatch):
    adapter = connect(channex)
    [message] = messages_for(adapter, selling(OPEN))

    def answer_to(name):
        body = public_format(f"channex/{name}.json").read_bytes()
        monkeypatch.setattr(channex, "respond", lambda *_: (200, body))
        return adapter.send(message)

    assert answer_to("restrictions-response").receipt == "eb31d631-4fcc-478a-80c3-bf7a2acf0699"
    assert answer_to("availability-response").rejections == ()
    for kind, said in (
        ("nulls", "max_stay Should be a non null"),
        ("values", "rate must be greater"),
    ):
        [rejection] = answer_to(f"restrictions-response-warning-{kind}").rejections
        assert rejection.cells == message.sets
        assert said in str(rejection.reason)


def test_more_than_a_call_may_carry_is_split(channex, monkeypatch):
    monkeypatch.setattr(rows, "MAX_ROW_BYTES", 1000)
    adapter = connect(channex)
    on_sale = selling(*[Cell(Decimal(price)) for price in range(90, 110)])
    messages = messages_for(adapter, on_sale)
    assert 1 < len(messages) < 8
    assert max(len(message.body) for message in messages) < 1020
    assert merged(message.sets for message in messages) == adapter.wanted(Topic.RATES, on_sale).grid


@pytest.mark.parametrize("reports_occupancies", [True, False])
def test_reading_back_finds_what_was_changed_at_channex(channex, reports_occupancies):
    channex.reports_occupancies = reports_occupancies
    adapter = connect(channex)
    on_sale = selling(OPEN, OPEN)
    [message] = messages_for(adapter, on_sale)
    adapter.send(message)
    channex.restrictions[PLAN][day(1)]["rates"][2] = Decimal(1)
    held = adapter.read_back(Topic.RATES, day(0), day(1))
    other = {row.field: values for row, values in differing(held, message.sets).items()}
    unknown = {} if reports_occupancies else {"rate_1": {day(0): None, day(1): None}}
    assert other == {"rate_2": {day(1): "1.00"}} | unknown


_CELLS = st.builds(
    Cell,
    st.sampled_from([None, Decimal(90), Decimal("99.99")]),
    st.sampled_from([0, 3]),
    st.sampled_from([0, 7]),
    *[st.booleans()] * 3,
)


def test_any_two_calendars_in_a_row_leave_channex_with_the_second(channex, clock):
    adapter = connect(channex)

    @given(st.lists(st.tuples(_CELLS, _CELLS), min_size=1, max_size=12))
    def check(pairs):
        fresh = FakeChannex(lambda: clock.now)
        fresh.add_plan(fresh.add_room("Double"), "Half board")
        confirmed = {}
        for cells in zip(*pairs, strict=True):
            on_sale = selling(*cells)
            wanted = adapter.wanted(Topic.RATES, on_sale).grid
            messages = messages_for(adapter, on_sale, confirmed)
            for message in filter(lambda message: message.body, messages):
                assert b"warning" not in fresh.respond("POST", "/api/v1/restrictions", KEY, message.body)[1]
            assert sum(count_cells(each.sets) for each in messages) == count_cells(
                differing(wanted, confirmed)
            )
            confirmed = wanted
        for offset, (_, cell) in enumerate(pairs):
            held = fresh.held(PLAN, day(0) + timedelta(offset))
            assert held["stop_sell"] == (cell.stop_sell or not cell.price)
            assert (held["min_stay_arrival"], held["max_stay"]) == (cell.min_stay or 1, cell.max_stay)
            assert (held["closed_to_arrival"], held["closed_to_departure"]) == cell[3:5]
            assert not cell.price or held["rates"] == {1: cell.price + 15, 2: cell.price * 2}

    check()
