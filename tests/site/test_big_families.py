import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from online.party_splits import spread_evenly, spread_over
from online.room_search import Party
from reservations import catalogue
from reservations.models import RoomType, Stay
from tests.site.conftest import pick, query
from tests.support.desk import sell, stay_request

FAMILY = {"adults1": 2, "children1": 4, "age1_1": 3, "age1_2": 6, "age1_3": 9, "age1_4": 12}


@pytest.fixture(autouse=True)
def small_doubles(open_site):
    """A double sleeps two, and a suite four."""
    RoomType.objects.filter(code="DBL").update(max_guests=2, max_adults=2)
    catalogue.changed()


def choose(guest, page, kind):
    address = html.unescape(re.search(r'action="([^"]+)" class="plan"', page.text)[1])
    return guest.post(address, {"pick": pick(kind)}, follow=True)


def parties():
    return sorted((stay.adults, stay.guests) for stay in Stay.objects.filter(is_online_hold=True))


def test_big_family_gets_rooms(guest):
    page = guest.search(**FAMILY)
    assert "Choose room 1 of 2" in page.text
    assert "we propose 2 rooms" in page.text
    assert "Your details" in choose(guest, choose(guest, page, "STE"), "STE").text
    assert parties() == [(1, 3), (1, 3)]
    assert sorted(age for stay in Stay.objects.all() for age in stay.ages) == [3, 6, 9, 12]


def test_big_family_gets_rooms_of_different_sizes(guest):
    sell(stay_request(10, kind="STE"))
    choose(guest, choose(guest, guest.search(**FAMILY), "STE"), "DBL")
    assert parties() == [(1, 2), (1, 4)]


def test_big_family_gets_rooms_when_the_large_ones_are_sold_and_sees_other_dates_too(guest):
    sell(stay_request(10, kind="STE"), stay_request(10, kind="STE"))
    page = guest.search(adults1=4)
    assert page.context["parties"] == ["2 adults", "2 adults"]
    assert "The nearest dates with one room" in page.text


def test_big_family_gets_rooms_on_other_dates(guest):
    sell(stay_request(10, kind="STE"), stay_request(10, kind="STE"))
    page = guest.search(**FAMILY)
    assert "Choose room 1 of 2" in guest.get(page.context["others"][0][2]).text


def test_the_calendar_has_prices_for_a_big_family(guest):
    assert "from €400.00" in guest.get(f"/book/en/calendar/?{query(**FAMILY)}").text


def test_children_get_no_room_without_an_adult(guest):
    page = guest.search(**FAMILY | {"adults1": 1})
    assert page.context["cards"] == []
    assert "Each room needs an adult" in page.text


@given(
    sizes=st.lists(st.tuples(st.integers(1, 4), st.integers(0, 3)), min_size=1, max_size=4),
    adults=st.integers(1, 9),
    ages=st.lists(st.integers(0, 17), max_size=6),
)
def test_a_party_is_spread_whenever_the_beds_suffice(sizes, adults, ages):
    rooms = [RoomType(max_adults=most, max_guests=most + more) for most, more in sizes]
    shares = spread_over(Party(adults, tuple(ages)), rooms)
    has_beds = adults + len(ages) <= sum(room.max_guests for room in rooms)
    assert bool(shares) == (has_beds and len(rooms) <= adults <= sum(room.max_adults for room in rooms))
    if shares:
        assert sum(share.adults for share in shares) == adults
        assert sorted(age for share in shares for age in share.child_ages) == sorted(ages)
        for share, room in zip(shares, rooms, strict=True):
            assert 1 <= share.adults <= room.max_adults
            assert share.adults + len(share.child_ages) <= room.max_guests


def test_children_go_first_to_the_rooms_with_fewer_adults():
    assert spread_evenly(Party(4, (9, 2, 5, 12)), 3) == (Party(2, (9,)), Party(1, (2, 12)), Party(1, (5,)))
