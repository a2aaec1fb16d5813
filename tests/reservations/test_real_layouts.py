"""Made-up rows in the layouts of real exports, by command and on the page."""

from collections import Counter
from datetime import UTC, date, datetime
from decimal import Decimal

import pytest
from django.core.management import CommandError, call_command
from django.db.models import Sum

from billing.models import Payment
from reservations.models import Reservation, Stay
from reservations.on_the_books import Sales, sales_by_night
from resort_core.models import Property
from tests.support.files import public_input
from tests.support.import_page import ImportPage


@pytest.fixture
def january_2027(as_role, clock):
    clock.now = datetime(2027, 1, 2, 10, tzinfo=UTC)
    Property.objects.update(business_date=clock.now.date())
    return as_role("manager")


@pytest.fixture(params=["command", "page"])
def bring_in(request, january_2027, capsys):
    """Imports a file, and returns what the user is told."""

    def by_command(name):
        call_command("import_reservations", public_input(name))
        return capsys.readouterr().out

    def on_the_page(name):
        page = ImportPage(january_2027)
        page.upload(public_input(name).read_bytes())
        return page.press("publish")

    return by_command if request.param == "command" else on_the_page


def books():
    sales = sum(sales_by_night(date.min, date.max).values(), Sales())
    return dict(Counter(Stay.objects.values_list("status", flat=True))), sales.nights, f"{sales.value:.2f}"


def stay(reference):
    return Stay.objects.get(reservation__reference=reference)


def rooms_under(code):
    return [each.value for each in Stay.objects.filter(reservation__reference__startswith=code)]


@pytest.mark.parametrize("order", [1, -1])
def test_real_layouts_one_booking_in_two_sources(bring_in, order):
    files = [("overlap_cloudbeds.csv", "1087.00"), ("overlap_booking_com.csv", "1202.50")]
    (first, alone), (second, _) = files[::order]
    bring_in(first)
    assert books() == ({"confirmed": 3}, 9, alone)
    told = bring_in(second)
    assert "4182736450" in told and "4182739981" in told
    bring_in(first)
    bring_in(second)
    assert books() == ({"confirmed": 4}, 11, "1378.50")


def test_real_layouts_amount_paid(bring_in):
    bring_in("cloudbeds_amount_paid.csv")
    assert books() == ({"confirmed": 4}, 14, "2125.00")
    paid = Reservation.objects.order_by("reference").values_list("deposit_paid", flat=True)
    assert list(paid) == [0, 135, 310, 250]
    assert Payment.objects.aggregate(paid=Sum("amount")) == {"paid": 695}


def test_real_layouts_currency_column_by_command(january_2027):
    path = public_input("currency_column.csv")
    with pytest.raises(CommandError, match=r"(?s)Row 2, .*CHF.*Row 4, .*GBP"):
        call_command("import_reservations", path)
    assert not Stay.objects.exists()
    call_command("import_reservations", path, "--skip-bad-rows")
    assert books() == ({"stayed": 2}, 5, "733.00")


def test_real_layouts_currency_column_on_the_page(january_2027):
    page = ImportPage(january_2027)
    page.upload(public_input("currency_column.csv").read_bytes())
    told = page.press("publish")
    assert "Row 2, column “Währung”: “CHF”" in told and "Row 4, column “Währung”: “GBP”" in told
    assert not Stay.objects.exists()
    page.press("publish", skip_bad_rows="on")
    assert books() == ({"stayed": 2}, 5, "733.00")


def test_real_layouts_french_status(bring_in):
    bring_in("status_heading_french.csv")
    assert books() == ({"confirmed": 3, "cancelled": 2}, 6, "670.00")
    assert stay("R26-312").status == stay("R26-314").status == "cancelled"


def test_real_layouts_a_row_for_each_room(bring_in):
    for _ in range(2):
        bring_in("engine_italian_rooms.csv")
        assert books() == ({"stayed": 7, "cancelled": 1}, 32, "4638.00")
    assert sorted(rooms_under("BE7Q41")) == [445, 1120, 1365]
    assert rooms_under("BE7S63") == [516, 516]


def test_real_layouts_booking_com_in_italian(bring_in):
    bring_in("booking_com_italian.csv")
    assert books() == ({"stayed": 3, "cancelled": 1, "no_show": 1}, 11, "1469.10")
    assert stay("6093170532").cancelled_on == date(2026, 8, 21)
    assert rooms_under("6093161847") == [528, 528]
    assert Reservation.objects.filter(channel="Booking.com", booked_on__isnull=False).count() == 5


def test_real_layouts_booking_com_in_german(bring_in):
    bring_in("booking_com_german.csv")
    assert books() == ({"confirmed": 4, "cancelled": 1}, 12, "1836.80")
    assert stay("5274903318").ages == (4, 11)
    assert (stay("5274911762").guests, stay("5274911762").title) == (2, "Knut Harnischer")
    assert not Reservation.objects.filter(guest=None).exists()


def test_real_layouts_airbnb_earnings(bring_in):
    bring_in("airbnb_earnings.csv")
    assert books() == ({"stayed": 3}, 48, "4733.60")
    assert (stay("HM8ZK3TQ5D").length, stay("HM8ZK3TQ5D").value) == (40, Decimal(3880))


def test_real_layouts_country_names(bring_in):
    assert "Unknown country" not in bring_in("country_names.csv")
    assert books() == ({"stayed": 18}, 18, "1710.00")
    countries = Reservation.objects.order_by("reference").values_list("country", flat=True)
    assert " ".join(countries) == "NL PL CZ HU SE FI HR GR JP DE IT GB CZ NL TR RU AT CH"
