from collections import Counter
from datetime import date
from decimal import Decimal

from django.db.models import F

from reservations.imports import findings
from reservations.imports.other_systems import LAYOUTS
from reservations.models import Night, Reservation, Stay
from reservations.on_the_books import Sales, rooms_by_night, sales_by_night
from resort.management.table_options import read_file
from resort_core.tables.layout import Surroundings
from resort_core.tables.options import Options
from resort_core.workers.progress import no_progress
from tests.support.bills import report
from tests.support.files import import_file, public_data


def check_totals(report):
    assert report.added == Reservation.objects.count() == 40_060
    statuses = Counter(Stay.objects.values_list("status", flat=True))
    assert statuses == {"stayed": 28_938, "cancelled": 10_831, "no_show": 291}
    assert sum(sales_by_night(date.min, date.max).values(), Sales()) == Sales(119_887, Decimal("11601850.23"))
    assert "119,887 nights stayed, worth 11,601,850.23 EUR" in report.facts[1]
    assert (
        Stay.objects.filter(arrival=F("departure")).count()
        == report.notices.of(findings.WithoutNight()).count
        == 384
    )
    assert (
        Stay.objects.filter(imported_rate__lt=0).count()
        == report.notices.of(findings.NegativeRate()).count
        == 1
    )
    assert Stay.objects.filter(adults=0).count() == report.notices.of(findings.WithoutGuests()).count == 13


def test_real_history_totals_and_books_as_they_stood_and_import_twice(hotel):
    path = public_data("algarve_resort.csv")
    check_totals(import_file(path))
    assert report("performance", -3650, 0, "month")["Total"]["Sold"] == 119_887
    assert report("revenue", -3650, 0)["Total"]["With tax"] == Decimal("11601850.23")

    night, next_day = date(2016, 8, 15), date(2016, 8, 16)
    assert rooms_by_night(night, next_day) == {night: 179}
    assert rooms_by_night(night, next_day, as_of=date(2016, 6, 1)) == {night: 165}

    nights, again = Night.objects.count(), import_file(path)
    assert (again.added, again.changed, again.unchanged) == (0, 0, 40_060)
    assert Night.objects.count() == nights


def test_real_history_totals_in_the_published_layout(hotel):
    check_totals(import_file(public_data("algarve_as_published.csv")))


def test_both_layouts_hold_the_same_bookings():
    def bookings(name):
        rows = read_file(public_data(name), LAYOUTS, Options(), Surroundings("EUR"), no_progress).rows
        return Counter(
            (r.status, r.booked_on, r.cancelled_on, r.arrival, r.departure, r.board, r.country) for r in rows
        )

    assert bookings("algarve_resort.csv") == bookings("algarve_as_published.csv")
