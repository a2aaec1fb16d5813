"""Who counts, on which nights, and under which residence."""

import csv
from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from billing.reports.period_and_last_year import ReportQuery
from billing.reports.tourist_office import tourist_office_report
from compliance.city_tax.tax_return import city_tax_return
from compliance.guest_statistics.form_figures import form_figures
from compliance.guest_statistics.postcodes import region_of_postcode
from compliance.guest_statistics.report import GuestStatistics
from compliance.guest_statistics.settings import save_settings
from compliance.guest_statistics.visits import Doubt
from reservations.models import Closure, Guest, IdentityDocument, Occupant, Outage
from reservations.occupants.person import Person, people_of
from resort.workflows.check_in import check_in
from resort.workflows.occupants.document_retention import delete_expired_documents
from resort.workflows.privacy.erasure import erase_guest
from resort_core.calendar_periods import period_around
from resort_core.models import Property
from tests.support.desk import change, pass_time, room, room_type, see_off, sell, stay_request
from tests.support.files import day, public_format, stay
from tests.support.guest_statistics import MILANESE, by_code, movements, past_stay, statistics
from tests.support.occupants import ADA, BEN, CLARA, in_country, occupy
from tests.support.police import arrive, load_small_tables

# Where somebody lives, and what an Austrian hotel counts that as.
HOMES = {
    ("DE", "80331"): "DE-BY",
    ("DE", "20095"): "DE-NORD",
    ("AT", "6020"): "AT-T",
    ("IT", "39100"): "IT",
    ("NL", "1011"): "NL",
}


def nights(report):
    return [each.total.nights for each in report.days]


def remarks(report):
    return [[Doubt(text) for text in found] for _, found in report.stays_to_check.rows]


@st.composite
def rooms(draw):
    """Around the end of April. Each person is a home, a first night and a day of departure."""
    arrival = date(2025, 4, 24) + timedelta(draw(st.integers(0, 10)))
    length = draw(st.sampled_from([0, 1, 2, 3, 5, 8, 36]))
    days = st.integers(0, length).map(lambda offset: arrival + timedelta(offset))
    whole = [arrival, arrival + timedelta(length)]
    dates = st.just(whole) | st.lists(days, min_size=2, max_size=2).map(sorted)
    people = draw(st.lists(st.tuples(st.sampled_from(list(HOMES)), dates), max_size=4))
    status = draw(st.sampled_from(["stayed", "stayed", "in_house", "cancelled", "no_show", "confirmed"]))
    return whole, status, people, draw(st.integers(1, 4))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(rooms(), min_size=1, max_size=5))
def test_statistics_agree_with_stays(hotel, drawn):
    with transaction.atomic():
        hotel = in_country("AT")
        expected = defaultdict(lambda: [0, 0, 0, 0])
        occupied = defaultdict(set)
        for number, (whole, status, people, adults) in enumerate(drawn):
            entered = [
                Person(country=country, postcode=postcode, own_arrival=came, own_departure=left)
                for (country, postcode), (came, left) in people
            ]
            past_stay(*whole, *entered, adults=adults, status=status, country="FR")
            everybody = [(HOMES[home], dates) for home, dates in people]
            everybody += [(everybody[0][0] if people else "FR", whole)] * (adults - len(people))
            for code, (came, left) in everybody if status in ("stayed", "in_house") else ():
                for offset in range((left - came).days):
                    night = came + timedelta(offset)
                    morning = night + timedelta(1)
                    expected[morning, code][0] += 1
                    expected[night, code][1] += night == came
                    expected[morning, code][2] += morning == left
                    expected[night, code][3] += 1
                    occupied[night].add(number)

        for month in (4, 5, 6):
            report = GuestStatistics(hotel, *period_around(date(2025, month, 1)))
            of_month = {key: tuple(counts) for key, counts in expected.items() if key[0].month == month}
            assert movements(report) == of_month
            assert [each.rooms_occupied for each in report.days] == [
                len(occupied[each.date]) for each in report.days
            ]
            sums = [sum(counts[place] for counts in of_month.values()) for place in (1, 2, 3)]
            tables = report.tables
            for table in (tables.by_residence(), tables.by_day(), tables.by_day_and_residence()):
                assert table.total[-3:] == sums
        transaction.set_rollback(True)


def test_the_samples_daily_figures_are_reproduced(hotel):
    with public_format("istat/expected-daily.csv").open() as file:
        expected = {
            (date.fromisoformat(night), code): tuple(map(int, counts))
            for night, code, *counts in list(csv.reader(file))[1:]
        }
    Property.objects.update(business_date=date(2026, 11, 5))
    load_small_tables()
    past_stay(date(2026, 10, 30), date(2026, 11, 2), ADA, CLARA)
    past_stay(date(2026, 10, 30), date(2026, 10, 31), MILANESE)
    assert movements(GuestStatistics(in_country("IT"), date(2026, 10, 1), date(2026, 11, 30))) == expected


def test_a_party_that_changes_size_has_the_nights_of_the_city_tax_return(books, clock):
    in_country("DE")
    booked = arrive(ADA, BEN, nights=5)
    pass_time(clock, days=1)
    change(booked, adults=3, room_id=room("105"))
    pass_time(clock, days=2)
    change(booked, adults=1)
    pass_time(clock, days=2)
    see_off(stay=booked)

    report = statistics(0, 5)
    assert nights(report) == [2, 3, 3, 1, 1, 0]
    assert [each.total.arrived for each in report.days] == [2, 1, 0, 0, 0, 0]
    assert remarks(report) == [[Doubt.CUT, Doubt.NOT_ENTERED]]
    hotel = Property.current()
    assert city_tax_return(hotel, day(0), day(5)).nights == report.nights
    assert tourist_office_report(ReportQuery(hotel, day(0), day(5))).total[2:4] == [3, 10]


def test_own_dates_and_an_early_departure(books, clock):
    in_country("DE")
    booked = arrive(
        ADA, replace(BEN, own_arrival=day(1)), replace(CLARA, own_arrival=day(4)), nights=6, adults=3
    )
    pass_time(clock, days=3)
    see_off(stay=booked)
    report = statistics(0, 6)
    assert (nights(report), report.arrivals, remarks(report)) == ([1, 2, 2, 0], 2, [])
    assert city_tax_return(Property.current(), day(0), day(3)).nights == 5


def test_a_late_check_in_and_an_overstay_are_pointed_out_until_they_are_settled(books, clock):
    in_country("DE")
    booked = sell(stay_request(0, 3, adults=1))
    occupy(booked, ADA)
    pass_time(clock, days=1)
    assert (statistics(0, 9).nights, remarks(statistics(0, 9))) == (0, [[Doubt.NOT_CHECKED_IN]])

    check_in(stay=booked, user=None, accept_dirty=True)
    assert (nights(statistics(0, 9)), remarks(statistics(0, 9))) == ([1, 1], [[Doubt.LATE]])
    occupy(booked, replace(people_of(booked)[0], own_arrival=day(1)))
    assert (nights(statistics(0, 9)), remarks(statistics(0, 9))) == ([0, 1], [])

    pass_time(clock, days=3)
    assert (nights(statistics(0, 9)), remarks(statistics(0, 9))) == (
        [0, 1, 1, 0, 0],
        [[Doubt.NOT_CHECKED_OUT]],
    )
    assert remarks(statistics(4, 9)) == [[Doubt.NOT_CHECKED_OUT]]
    change(booked, departure=day(5))
    assert (nights(statistics(0, 9)), remarks(statistics(0, 9))) == ([0, 1, 1, 1, 1], [])


def test_somebody_who_is_entered_and_not_booked_counts(rates):
    in_country("DE")
    arrive(ADA, BEN, CLARA, adults=2)
    assert (by_code(statistics(0, 0)), remarks(statistics(0, 0))) == ({"DE": (3, 3)}, [[Doubt.UNBOOKED]])


def test_imported_history_counts_as_in_the_report_and_is_said_to_be_guessed(load):
    load([stay("a", -12, 4, adults=2, children=1, country="NL"), stay("b", -5, 2, adults=1)])
    hotel = in_country("IT")
    report = statistics(-9, -1)
    assert by_code(report) == {"NL": (0, 3), "": (1, 2)}
    old = tourist_office_report(ReportQuery(hotel, day(-9), day(-1)))
    assert {row[1]: tuple(row[2:4]) for row in old.rows} == by_code(report)
    assert report.guessed == "4 persons are not entered"


@pytest.mark.parametrize(
    ("country", "expected"),
    [("IT", {"DE", "AT", "IT-MI"}), ("AT", {"DE-BY", "AT-W", "IT"}), ("DE", {"DE", "AT", "IT"})],
)
def test_each_office_splits_its_own_countries(rates, country, expected):
    in_country(country)
    load_small_tables()
    arrive(ADA, replace(BEN, country="AT", postcode="A-1010"), MILANESE, adults=3)
    assert list(Occupant.objects.values_list("region", flat=True)) == ["BY", "W", "MI"]
    assert set(by_code(statistics(0, 0))) == expected


@pytest.mark.parametrize(
    ("country", "postcode", "region"),
    [
        ("AT", "9900", "T"),
        ("AT", "6900", "V"),
        ("AT", "5280", "O"),
        ("AT", "2500", "N"),
        ("AT", "80331", ""),
        ("DE", "D 01067", "OST"),
        ("DE", "89231", "BY"),
        ("DE", "89073", "BW"),
        ("DE", "14467", "OST"),
        ("DE", "50667", "NW"),
        ("DE", "1067", ""),
        ("DE", "00000", ""),
        ("CH", "8001", ""),
    ],
)
def test_postcodes(country, postcode, region):
    assert region_of_postcode(country, postcode) == region


def test_erasure_and_the_documents_retention_change_no_figure(books, clock):
    in_country("AT")
    booked = arrive(ADA, replace(BEN, country="AT", postcode="6020"), nights=1, adults=3)
    unentered = sell(stay_request(0, 1), name="Nel Example")
    Guest.objects.filter(name="Nel Example").update(country="NL")
    arrive(stay=unentered, nights=1)
    # As the rows that were made from the guests' earlier forms are.
    Occupant.objects.update(region="")
    pass_time(clock, days=1)
    see_off(stay=booked)
    see_off(stay=unentered)
    before = movements(statistics(0, 1))
    assert by_code(statistics(0, 1)) == {"AT-T": (1, 1), "DE-BY": (2, 2), "NL": (2, 2)}

    delete_expired_documents(Property.current(), day(40))
    assert not IdentityDocument.objects.exists()
    assert movements(statistics(0, 1)) == before
    for guest in Guest.objects.all():
        erase_guest(guest=guest, user=None)
    assert not Occupant.objects.exclude(postcode="").exists()
    assert movements(statistics(0, 1)) == before


def test_closed_days_rooms_out_of_order_and_beds(hotel):
    in_country("DE")
    past_stay(day(-6), day(-4), ADA)
    Closure.objects.create(first_night=day(-4), last_night=day(-2), reason="Winter")
    for _ in range(2):
        Outage.objects.create(room_id=room("201"), first_night=day(-9), last_night=day(-6), reason="Leak")
    save_settings(beds={room_type("STE").pk: 4}, groups={}, user=None)
    days = statistics(-6, -1).days
    assert [(each.is_open, *each.offered) for each in days] == [
        (True, 11, 24),
        (True, 12, 28),
        (True, 0, 0),
        (False, 0, 0),
        (False, 0, 0),
        (True, 12, 28),
    ]
    figures = dict(form_figures(days, "DE"))
    assert (figures["Room-days offered"], figures["Room-days occupied"]) == ("35", "2")
    assert (figures["Domestic: nights"], figures["Closed"]) == ("2", "Sat 7 Jun to Sun 8 Jun 2025")
