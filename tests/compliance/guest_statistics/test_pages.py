"""The pages of the guest statistics and the ROSS1000 file."""

from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from compliance.models.guest_statistics import Ross1000File, StatisticsSettings
from reservations.models import Occupant
from resort.demo.guest_statistics import set_up_statistics
from tests.support.files import day
from tests.support.forms import fields_of, notes_on, press
from tests.support.guest_statistics import MILANESE, past_stay
from tests.support.occupants import ADA, BEN, in_country
from tests.support.police import load_small_tables

PAGE = "/authorities/statistics/"


@pytest.fixture
def manager(as_role):
    in_country("IT")
    return as_role("manager")


def test_last_month_is_shown_grouped_and_exported(manager):
    load_small_tables()
    past_stay(day(-12), day(-7), replace(ADA, country="CH"), replace(BEN, country="LI"), MILANESE, adults=4)
    settings = manager.get(reverse("statistics_settings"))
    page = press(manager, settings, "Save", groups="\n=Swiss: ch; Liechtenstein\n")
    assert "1 person is not entered" in notes_on(page, "warning")[-1]
    assert manager.get(PAGE, {"format": "csv"}).text.splitlines()[1:] == [
        "Italy: Milano,IT-MI,1,0,3",
        "'=Swiss,CH LI,3,0,9",
        "Total,,4,0,12",
    ]
    assert "Italy: Lombardia" in manager.get(PAGE, {"by": "region"}).text
    for by in ("day", "day-and-residence"):
        assert "Sat 31 May 2025" in manager.get(PAGE, {"by": by}).text
        assert manager.get(PAGE, {"by": by, "format": "xlsx"}).content.startswith(b"PK")


@pytest.mark.parametrize(
    ("groups", "error"),
    [
        ("CH, LI", "needs a name"),
        ("Alps: CH, Atlantis", "“Atlantis” is no country"),
        ("A: CH\nB: Schweiz", "“Schweiz” is in “A” already"),
        ("South: IT, SM", "Italy has rows of its own"),
    ],
)
def test_a_mistake_in_the_groups_is_named(manager, groups, error):
    assert error in press(manager, manager.get(reverse("statistics_settings")), "Save", groups=groups).text
    assert not StatisticsSettings.objects.exists()


def test_periods_that_cannot_be_shown_say_why(manager):
    for first, last, why in (
        ("2024-01-01", "2025-01-01", "at most one year"),
        ("2025-02-01", "2025-01-01", "ends before it begins"),
        ("x", "2025-01-01", "valid date"),
        ("2025-08-01", "2025-08-31", "has not begun"),
        ("2025-01-01", "2025-01-31", "Nobody slept here"),
    ):
        assert why in manager.get(PAGE, {"first": first, "last": last}).text


def test_from_an_empty_page_to_the_download(manager):
    past_stay(day(-5), day(-2), ADA, adults=2)
    page = manager.get(reverse("ross1000"))
    assert [note[:30] for note in notes_on(page, "warning")] == [
        "The file needs the hotel’s cod",
        "The file needs the police’s co",
    ]
    load_small_tables()
    page = press(manager, manager.get(reverse("statistics_settings") + "?for_file"), "Save", code="X1")
    assert "agree to leave out 1" in notes_on(press(manager, page, "Make the file"), "error")[0]

    sent = fields_of(page, "Make the file") | {"leave_out": "1"}
    for _ in range(2):
        page = manager.post(reverse("ross1000"), sent, follow=True)
    address = reverse("ross1000_file", args=[Ross1000File.objects.get().pk])
    assert address in page.text
    download = manager.get(address)
    assert "ross1000-2025-06-05-to-2025-06-09.xml" in download["Content-Disposition"]
    assert b"<codice>X1</codice>" in download.content

    Occupant.objects.update(sex="M")
    page = manager.get(address, follow=True)
    assert "Changed since its file was made" in page.text
    assert address not in page.text


def test_each_country_sees_only_its_own(manager, staff):
    for country, pages in (("PT", [404, 404]), ("AT", [200, 404]), ("DE", [200, 404]), ("IT", [200, 200])):
        in_country(country)
        set_up_statistics(staff["manager"])
        assert [manager.get(address).status_code for address in (PAGE, reverse("ross1000"))] == pages
        assert (PAGE + "?" in manager.get(reverse("report", args=["visitors"])).text) == (country != "PT")
        assert bool(StatisticsSettings.current().code) == (country == "IT")


def test_more_guests_cost_no_more_queries(manager, staff):
    load_small_tables()
    set_up_statistics(staff["manager"])
    counts = []
    for stays in (1, 1, 6):
        for _ in range(stays):
            past_stay(day(-15), day(-2), ADA, MILANESE, replace(BEN, sex="", own_arrival=day(-14)), adults=4)
        with CaptureQueriesContext(connection) as queries:
            assert manager.get(PAGE).status_code == manager.get(reverse("ross1000")).status_code == 200
        counts.append(len(queries))
    assert counts[1] == counts[2]
