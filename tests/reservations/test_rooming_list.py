from contextlib import contextmanager
from decimal import Decimal as D

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from reservations import lock
from reservations.groups.blocks import release_block, reservation_in
from reservations.groups.rooming_list import import_rooming_list
from reservations.models import CityTax, Guest, Night, Reservation, Stay
from resort_core import audit
from resort_core.refusals import Refusal
from resort_core.tables.options import Options
from resort_core.text import fold
from tests.support.desk import free, hold_block, quote_of, sell, set_calendar, stay_request

pytestmark = pytest.mark.usefixtures("rates")


@pytest.fixture
def load(tmp_path):
    def load(block, text):
        path = tmp_path / "list.csv"
        path.write_text(text, encoding="utf-8")
        return import_rooming_list(block=block, path=path, options=Options(), user=None)

    return load


@pytest.fixture
def upload(as_role):
    manager = as_role("manager")

    def upload(block, text, **answers):
        file = SimpleUploadedFile("list.csv", text.encode())
        return manager.post(f"/groups/{block.pk}/rooming-list/", {"file": file} | answers, follow=True)

    return upload


def names():
    return [stay.title for stay in Stay.objects.order_by("id")]


def profile(name, **contact):
    return Guest.objects.create(name=name, search_name=fold(name), **contact)


@pytest.mark.parametrize(
    ("wrong", "right"),
    [("Anna Maier", "Anna Mayer"), ("Jorg Muller", "Jörg Müller"), ("Ian Mcdonald", "Ian McDonald")],
)
def test_rooming_list_corrected(load, wrong, right):
    block = hold_block(5)
    known = profile("Carla Rossi", email="carla@example.com", phone="123456")
    text = "name,email\nRossi Carla,Carla@example.com\n{},\nBo Li,\n"
    load(block, text.format(wrong))
    load(block, text.format(right))
    assert names() == ["Carla Rossi", right, "Bo Li"]
    assert Guest.objects.count() == 3
    assert Reservation.objects.filter(guest=known, guest__phone="123456").count() == 1


def test_a_list_without_accents_or_in_capitals_corrects_nothing(load):
    block = hold_block(2)
    load(block, "name\nJörg Müller\nBo Li\n")
    assert load(block, "name\nJorg Muller\nLI Bo\n").unchanged == 2
    assert names() == ["Jörg Müller", "Bo Li"]


def test_a_curled_apostrophe_makes_no_other_guest(load):
    profile("Zoë D'Angelo")
    block = hold_block(2)
    load(block, "name\nZoë D’Angelo\n")
    assert load(block, "name\nZoë D’Angelo\n").corrected == 0
    assert (names(), Guest.objects.count()) == (["Zoë D'Angelo"], 1)


def test_guesses_are_shown_first_and_can_be_turned_down(upload):
    block = hold_block(5)
    upload(block, "name\nJan Meier\nBo Li\n")
    known = profile("Carla Rossi")
    text = "name\nJana Meier\nBo Li\nCarla Rossi\n"
    asked = upload(block, text)
    assert "“Jan Meier” is corrected to “Jana Meier”" in asked.text
    assert names() == ["Jan Meier", "Bo Li"]

    question = asked.context["question"]
    done = upload(block, text, accepted=question.token, other_people=[question.guesses[0].key])
    assert names() == ["Jan Meier", "Bo Li", "Jana Meier", "Carla Rossi"]
    assert Stay.objects.latest("id").reservation.guest == known
    assert "not on this list, and left as they are: Jan Meier" in done.text


def test_strangers_who_share_a_name_or_an_address_are_not_mixed_up(load):
    profile("Carla Rossi", email="carla@example.com")
    profile("Tour Leader", email="leader@example.com")
    rows = "Carla Rossi,other@example.com\nBo Li,leader@example.com\nBo Li,leader@example.com\n"
    load(hold_block(5), f"name,email\n{rows}")
    assert names() == ["Carla Rossi", "Bo Li", "Bo Li"]
    assert Guest.objects.count() == 4


def test_a_correction_leaves_the_profile_of_another_booking_alone(load):
    block = hold_block(2)
    other = sell(stay_request(), name="Anna Maier")
    load(block, "name\nAnna Maier\n")
    load(block, "name\nAnna Mayer\n")
    assert names() == ["Anna Maier", "Anna Mayer"]
    assert Stay.objects.get(pk=other.pk).title == "Anna Maier"


def test_nights_outside_the_block_are_shown_first_and_a_manager_can_override(upload):
    block = hold_block(2, nightly_price=D(70))
    set_calendar(22, 22, stop_sell=True)
    text = "name,departure\nBo Li,2025-07-03\n"
    assert "Row 2, Bo Li: Stop-sell" in upload(block, text).text
    asked = upload(block, text, override="Agreed by phone")
    assert "Bo Li: 1 night outside the block" in asked.text
    upload(block, text, override="Agreed by phone", accepted=asked.context["question"].token)
    assert quote_of(Stay.objects.get()).total == 240
    assert "Agreed by phone" in audit.trail(Reservation.objects.get()).get().text


def test_a_room_from_the_list_is_stored_like_one_picked_up_by_name(load):
    CityTax.objects.create(valid_from=stay_request().arrival, amount=2)
    block = hold_block(2, nightly_price=D(70))
    by_name = sell(stay_request(20), reservation=reservation_in(block))
    load(block, "name\nBo Li\n")
    listed = Stay.objects.latest("id")

    def stored(rows, *own):
        return [{k: v for k, v in row.items() if k not in ("id", "batch_id", *own)} for row in rows.values()]

    for model, key, own in (
        (Stay, "pk", ["reservation_id"]),
        (Night, "stay", ["stay_id"]),
        (Reservation, "stays", ["reference", "guest_id", "version"]),
    ):
        ours, theirs = (model.objects.filter(**{key: stay.pk}).order_by("id") for stay in (listed, by_name))
        assert stored(ours, *own) == stored(theirs, *own)
    assert listed.reservation.reference == f"B{10_000 + listed.reservation_id}"
    assert listed.reservation.version == audit.version(listed.reservation) > 0


@pytest.fixture
def under_the_lock(monkeypatch):
    """Collects the statements that are run under the lock. `before` runs just before it is first taken."""
    real = lock.locked_hotel

    @contextmanager
    def watched():
        if watched.before:
            action, watched.before = watched.before, None
            action()
        with CaptureQueriesContext(connection) as queries, real() as hotel:
            yield hotel
        watched.statements += [query["sql"] for query in queries]

    watched.before = None
    watched.statements = []
    monkeypatch.setattr(lock, "locked_hotel", watched)
    return watched


def test_long_write_stalls_nobody_as_a_rooming_list_is_written_outside_the_lock(load, under_the_lock):
    counts = []
    for arrival, rooms, nights in ((20, 1, 2), (30, 10, 60)):
        block = hold_block(rooms, arrival, nights)
        under_the_lock.statements.clear()
        load(block, "name\n" + "".join(f"{arrival} {letter * 5}\n" for letter in "abcdefghij"[:rooms]))
        counts.append(len(under_the_lock.statements))
        assert not [sql for sql in under_the_lock.statements if "INSERT" in sql and "_night" in sql]
    assert counts[0] == counts[1]
    assert Night.objects.count() == 602


def test_long_write_stalls_nobody_and_a_rooming_list_is_all_or_nothing(load, under_the_lock):
    block = hold_block(3)
    release_block(block=block, user=None)

    def sell_meanwhile():
        assert (Night.with_staged.count(), Stay.objects.count(), free(20)) == (6, 0, 10)
        sell(*[stay_request(21, 1)] * 8)

    under_the_lock.before = sell_meanwhile
    with pytest.raises(Refusal, match="only 2 rooms left"):
        load(block, "name\nAda\nBo\nCy\n")
    assert (Stay.with_staged.count(), Guest.with_staged.count(), free(21)) == (8, 1, 2)


def test_a_list_is_not_booked_at_taxes_that_changed_while_it_was_read(load, under_the_lock):
    block = hold_block(3)
    under_the_lock.before = lambda: CityTax.objects.create(valid_from=stay_request().arrival, amount=2)
    with pytest.raises(Refusal, match="Send it again"):
        load(block, "name\nAda\n")
    assert not Stay.with_staged.exists()


def test_a_few_further_names_that_are_like_booked_ones_are_asked_about(upload):
    block = hold_block(5)
    upload(block, "name\nGreta Zimmer\nBo Li\nCarla Rossi\n")
    asked = upload(block, "name\nGreta Zimer\n")
    assert "Greta Zimer gets a further room, although “Greta Zimmer” has one" in asked.text
    assert Stay.objects.count() == 3

    upload(block, "name\nGreta Zimer\n", accepted=asked.context["question"].token)
    assert names() == ["Greta Zimmer", "Bo Li", "Carla Rossi", "Greta Zimer"]
