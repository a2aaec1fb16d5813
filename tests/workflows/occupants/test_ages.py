from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from reservations.city_tax_exemptions import add_usual_reasons
from reservations.models import CityTax, CityTaxExemption, RoomType
from reservations.occupants.party import Party
from reservations.occupants.party_by_age import Ages, party_by_age
from resort_core.consequence_warnings import Question
from tests.support.bills import arrive
from tests.support.desk import pass_time, quote_of, sell, stay_request
from tests.support.files import day
from tests.support.forms import fields_of, notes_on, press
from tests.support.occupants import ADA, BEN, CLARA, in_country, occupants_page, occupy

APPLY = "Price the stay for these ages"


@pytest.fixture
def desk(as_role, books):
    in_country("IT")
    CityTax.objects.create(valid_from=day(-9), amount=Decimal(2), exempt_under=14)
    RoomType.objects.update(max_guests=3, max_adults=3)
    return as_role("front_desk")


def apply(client, stay, page):
    return client.post(reverse("price_by_age", args=[stay.pk]), fields_of(page, APPLY), follow=True)


@pytest.mark.parametrize(
    ("ages", "party"),
    [
        ([40], Ages(2, (4, 9))),
        ([None, None, 10], Ages(2, (4, 10))),
        ([40, 38, 4, 18], Ages(3, (4,))),
        ([40, 17, 4, 9], Ages(1, (4, 9, 17))),
        ([40, 38, 4, 9, 0], Ages(2, (0, 4, 9))),
        ([40, 38, 4, 9, None], Ages(3, (4, 9))),
        ([16, 15, 4, 9], Ages(1, (4, 9, 15))),
    ],
)
def test_whoever_is_not_known_counts_as_booked(ages, party):
    assert party_by_age(Ages(2, (4, 9)), ages) == party


@given(
    st.builds(Ages, st.integers(1, 3), st.lists(st.integers(-1, 17), max_size=3).map(sorted).map(tuple)),
    st.lists(st.none() | st.integers(0, 30), max_size=6),
)
def test_nobody_is_lost_and_once_applied_there_is_no_difference_left(booked, ages):
    party = party_by_age(booked, ages)
    assert party.adults + len(party.child_ages) == max(booked.adults + len(booked.child_ages), len(ages))
    assert party_by_age(party, ages) == party


def test_other_ages_change_the_price_only_with_the_click(desk):
    stay = sell(stay_request(child_ages=(15,)))
    occupy(stay, ADA, BEN, CLARA)
    page = occupants_page(desk, stay)
    assert "these are 2 adults and 1 child aged 8" in notes_on(page, "warning")[0]
    assert page.context["change"][:2] == (212, 208)
    assert quote_of(stay).total == 212
    apply(desk, stay, page)
    assert (quote_of(stay).total, stay.child_ages) == (208, [8])
    apply(desk, stay, page)
    assert APPLY not in occupants_page(desk, stay).text


def test_the_shown_total_includes_the_tax_of_nights_that_are_closed(desk, clock, as_role):
    stay = arrive(3, child_ages=(15,))
    pass_time(clock, days=1)
    desk = as_role("front_desk")
    occupy(stay, ADA, BEN, CLARA)
    page = occupants_page(desk, stay)
    assert page.context["change"][:2] == (318, 312)
    apply(desk, stay, page)
    assert quote_of(stay).total == 312


def test_a_party_that_the_room_cannot_take_is_said_so(desk):
    stay = sell(stay_request())
    occupy(stay, ADA, BEN, CLARA, replace(CLARA, given_names="Dora"))
    page = occupants_page(desk, stay)
    assert "takes at most 3 guests" in page.text
    assert APPLY not in page.text


def test_two_who_take_turns_are_one_guest(desk, hotel):
    stay = sell(stay_request(0, 4))
    friend = replace(BEN, given_names="Emil", born_on=date(1990, 1, 1), own_arrival=day(2))
    occupy(stay, ADA, replace(BEN, own_departure=day(2)), friend)
    assert Party(stay, hotel).other_ages is None


def test_an_exemption_changes_the_city_tax_after_a_question(desk):
    add_usual_reasons()
    stay = sell(stay_request())
    occupy(stay, ADA, BEN)
    asked = press(
        desk,
        occupants_page(desk, stay),
        "Save",
        **{"people-1-exemption_id": CityTaxExemption.objects.first().pk},
    )
    assert quote_of(stay).total == 208
    assert "No city tax: Coach driver" in press(desk, asked, "Save anyway").text
    assert quote_of(stay).total == 204


def test_nobody_who_cannot_be_asked_changes_the_city_tax(desk):
    stay = sell(stay_request())
    with pytest.raises(Question):
        occupy(stay, ADA, replace(BEN, own_departure=day(4)))
    assert quote_of(stay).total == 208
