"""The ROSS1000 file. No schema is public, so `read` checks the order and the required elements."""

import re
from dataclasses import replace
from datetime import date

import pytest
from lxml import etree

from compliance.guest_statistics.ross1000.files import checked_draft, file_content, make_file, next_period
from compliance.guest_statistics.settings import save_settings
from compliance.models.guest_statistics import Ross1000File
from online.models.bookings import CHANNEL
from reservations import catalogue
from reservations.models import Closure, Company, Occupant, Room, Stay
from resort_core.models import Property
from resort_core.refusals import Refusal
from tests.support.files import day, public_format
from tests.support.guest_statistics import MILANESE, past_stay, statistics
from tests.support.occupants import ADA, BEN, CLARA, in_country
from tests.support.police import DARIO, load_real_tables, load_small_tables

ORDER = {
    "movimenti": "codice prodotto( movimento)+",
    "movimento": "data struttura( arrivi)?( partenze)?( rettifiche)?",
    "struttura": "apertura camereoccupate cameredisponibili lettidisponibili",
    "arrivi": "arrivo( arrivo)*",
    "partenze": "partenza( partenza)*",
    "rettifiche": "eliminazione( eliminazione)*",
    "arrivo": "idswh tipoalloggiato idcapo sesso cittadinanza statoresidenza luogoresidenza datanascita "
    "statonascita comunenascita tipoturismo mezzotrasporto canaleprenotazione titolostudio professione "
    "esenzioneimposta",
    "partenza": "idswh tipoalloggiato arrivo",
    "eliminazione": "idswh tipoalloggiato arrivo",
}
REQUIRED = "idswh tipoalloggiato sesso cittadinanza statoresidenza datanascita tipoturismo mezzotrasporto"


def read(content):
    root = etree.fromstring(content)
    for element in filter(len, root.iter()):
        assert re.fullmatch(ORDER[element.tag], " ".join(child.tag for child in element))
    heads = set()
    for arrival in root.iterfind(".//arrivi/arrivo"):
        assert all(map(arrival.findtext, REQUIRED.split()))
        assert len(arrival.findtext("idswh")) <= 20
        if arrival.findtext("tipoalloggiato") in ("19", "20"):
            assert arrival.findtext("idcapo") in heads
        elif arrival.findtext("tipoalloggiato") != "16":
            heads.add(arrival.findtext("idswh"))
    return root


@pytest.fixture
def italy(hotel):
    in_country("IT")
    load_small_tables()
    save_settings(beds={}, groups={}, code="X00000", transport="AUTO", user=None)


def made(first, last, **options):
    file = make_file(first=day(first), last=day(last), user=None, **options)
    return read(file_content(Property.current(), file))


def draft(first, last):
    return checked_draft(Property.current(), day(first), day(last))


def texts(root, path):
    return [element.text for element in root.iterfind(f".//{path}")]


def test_the_sample_is_reproduced(italy):
    sample = read(public_format("istat/ross1000-sample.xml").read_bytes())
    load_real_tables()
    Property.objects.update(business_date=date(2026, 11, 5))
    Room.objects.filter(room_type__code="STE").delete()
    Closure.objects.create(first_night=date(2026, 11, 3), last_night=date(2026, 11, 9), reason="Winter")
    mother = replace(ADA, born_on=date(1984, 8, 12), town="Musterstadt")
    son = replace(mother, sex="M", born_on=date(2019, 3, 5))
    past_stay(date(2026, 10, 30), date(2026, 11, 2), mother, son, channel=CHANNEL)
    austrian = replace(MILANESE, born_on=date(1990, 11, 30), birth_country="AT")
    past_stay(date(2026, 10, 30), date(2026, 10, 31), austrian, channel=CHANNEL)
    file = make_file(first=date(2026, 10, 30), last=date(2026, 11, 3), user=None)
    ours = read(file_content(Property.current(), file))

    ids = dict(zip(texts(sample, "arrivo/idswh"), texts(ours, "arrivo/idswh"), strict=True))
    # The sample has its own software's name, and one guest with another reason and means of travel.
    renamed = ids | {"Esempio PMS": "Resort", "CULTURALE": "NON SPECIFICATO", "TRENO": "AUTO"}
    assert [(each.tag, each.text) for each in ours.iter()] == [
        (each.tag, renamed.get(each.text, each.text)) for each in sample.iter()
    ]


def test_the_check_fails_on_a_wrong_order_a_missing_value_and_a_member_without_head(italy):
    past_stay(day(-3), day(-1), ADA, CLARA)
    content = draft(-3, -1).content
    read(content)
    for pattern, spoilt in (
        (rb"(<idcapo/>)\s*(<sesso>F</sesso>)", rb"\2\1"),
        (rb"<sesso>F</sesso>", rb"<sesso/>"),
        (rb"<idcapo>[^<]+", rb"<idcapo>0"),
    ):
        with pytest.raises(AssertionError):
            read(re.sub(pattern, spoilt, content))


def test_files_in_a_row_add_up_to_the_statistics(italy):
    past_stay(day(-9), day(-2), ADA, replace(BEN, own_arrival=day(-7)), replace(CLARA, own_departure=day(-4)))
    past_stay(day(-6), day(-5), replace(DARIO, country="IT", town="Bozen"))
    files = [made(-9, -6), made(-5, -1)]
    present = []
    for movement in (each for root in files for each in root.iterfind("movimento")):
        change = len(movement.findall("arrivi/*")) - len(movement.findall("partenze/*"))
        present.append((present[-1] if present else 0) + change)
    assert present == [each.total.nights for each in statistics(-9, -1).days]
    assert sorted(texts(files[0], "arrivo/idswh")) == sorted(texts(files[1], "partenza/idswh"))
    assert texts(files[0], "arrivo/tipoalloggiato") == ["17", "19", "16", "16"]
    # Andria has the code that it had when he was born.
    assert (texts(files[0], "luogoresidenza")[3], texts(files[0], "comunenascita")[3]) == (
        "800000003",
        "800000001",
    )
    assert etree.tostring(made(-9, -6)) == etree.tostring(files[0])


def test_nobody_is_left_out_unasked_and_whoever_is_completed_is_caught_up(italy):
    past_stay(day(-9), day(-2), replace(ADA, born_on=None), replace(MILANESE, town="Castro"), CLARA, adults=4)
    [remarks] = draft(-9, -6).remarks.values()
    assert list(map(str, remarks)) == [
        "Ada Example. Missing: date of birth.",
        "Emil Example. The town of residence, “Castro”, is the name of several towns: add the province.",
        "Not entered: 1.",
    ]
    with pytest.raises(Refusal, match="agree to leave out 3"):
        made(-9, -6, leave_out=2)
    assert not Ross1000File.objects.exists()
    assert texts(made(-9, -6, leave_out=3), "arrivo/tipoalloggiato") == ["16"]
    assert (len(draft(-5, -1).departures), draft(-5, -1).days_behind) == (1, [])

    Occupant.objects.filter(born_on=None).update(born_on=ADA.born_on)
    assert draft(-5, -1).days_behind == [day(-9), day(-9)]
    root = made(-9, -1, leave_out=2)
    assert texts(root, "arrivo/tipoalloggiato") == texts(root, "partenza/tipoalloggiato") == ["17", "19"]
    assert draft(-1, -1).days_behind == []


def test_the_first_file_has_no_departure_without_its_arrival(italy):
    past_stay(day(-9), day(-2), ADA)
    assert texts(made(-5, -1), "partenza") == []
    assert draft(-5, -1).days_behind == [day(-9)]


def test_a_deleted_guest_and_an_undone_check_in_are_removed_in_every_file_of_that_day(italy):
    past_stay(day(-9), day(-2), ADA, BEN, CLARA, adults=2)
    undone = past_stay(day(-8), day(-2), MILANESE)
    _, _, clara, emil = texts(made(-9, -6), "arrivo/idswh")
    Occupant.objects.filter(given_names="Clara").delete()
    Stay.objects.filter(pk=undone.pk).update(status="confirmed")
    assert file_content(Property.current(), Ross1000File.objects.get()) is None

    for _ in range(2):
        root = made(-5, -3)
        assert texts(root, "eliminazione/*") == [clara, "19", "20250601", emil, "16", "20250602"]
    root = made(-2, -1)
    assert (texts(root, "eliminazione"), len(texts(root, "partenza"))) == ([], 2)

    Stay.objects.filter(pk=undone.pk).update(status="stayed")
    root = made(-9, -1)
    assert texts(root, "eliminazione/idswh") == [clara]
    assert emil in texts(root, "arrivo/idswh")


def test_an_erased_guest_is_not_removed_and_still_departs(italy):
    past_stay(day(-9), day(-2), ADA)
    sent = texts(made(-9, -6), "arrivo/idswh")
    Occupant.objects.update(surname="", given_names="", town="", born_on=None, sex="", citizenship="")
    root = made(-9, -1)
    assert (texts(root, "partenza/idswh"), texts(root, "eliminazione")) == (sent, [])
    assert draft(-9, -1).sent_before_only == 1


def test_channels_and_a_foreign_towns_text(italy):
    agent = Company.objects.create(name="Tours", kind="agent")
    catalogue.changed()
    person = replace(ADA, town="<Bad> & \x0bLongwinded-upon-the-River")
    for booking in ({"agent": agent}, {"channel": "booking.com"}, {"channel": "Phone"}, {"channel": "Fair"}):
        past_stay(day(-2), day(-1), person, **booking)
    root = made(-2, -1)
    assert texts(root, "canaleprenotazione") == [
        "INDIRETTA TRADIZIONALE",
        "INDIRETTA WEB",
        "DIRETTA TRADIZIONALE",
        "NON SPECIFICATO",
    ]
    assert texts(root, "luogoresidenza")[0] == "<Bad> & Longwinded-upon-the-R"


def test_periods(italy):
    past_stay(day(-20), day(-19), ADA)
    assert next_period(Property.current()) == (day(-20), day(-1))
    made(-20, -10)
    assert next_period(Property.current()) == (day(-9), day(-1))
    with pytest.raises(Refusal, match="night audit has closed"):
        made(-3, 0)
    with pytest.raises(Refusal, match="1 to 92 days"):
        made(-93, -1)
