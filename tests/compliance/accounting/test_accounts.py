"""The page of account numbers."""

import pytest
from django.urls import reverse

from compliance.accounting.numbering import Numbering
from reservations.models import ChargeCategory, TaxRate
from resort_core.models import Property
from tests.support.bills import set_tax
from tests.support.files import day
from tests.support.forms import notes_on, press


@pytest.fixture
def send(books, as_role):
    """Presses a button on the page, in Germany."""
    Property.objects.update(country="DE")
    set_tax("lodging", 7)
    set_tax("spa", 19)
    client = as_role("bookkeeper")

    def send(button, typed=(), on=None):
        return press(client, on or client.get(reverse("accounts")), button, **dict(typed))

    send.page = lambda: client.get(reverse("accounts"))
    return send


def number(account):
    return Numbering.current().number(account)


def test_a_chart_is_a_click_and_replaces_nothing_unasked(send):
    send("Start from SKR03")
    assert (number("revenue:lodging@7"), number("revenue:spa@19"), number("tax:19")) == (
        "8300",
        "8400",
        "1776",
    )
    send("Save", {"revenue:spa@19": "8410"})

    for name, percent in (("Parking", 19), ("Ski passes", 0)):
        category = ChargeCategory.objects.create(name=name)
        TaxRate.objects.create(kind="other", category=category, percent=percent, valid_from=day(0))
    page = send("Fill the gaps from SKR03")
    assert notes_on(page, "success")[0].startswith("1 number came from SKR03")
    assert notes_on(page, "warning")[0].startswith("1 account has no number")
    assert number("revenue:spa@19") == "8410"

    asked = send("Start from SKR04")
    assert number("revenue:lodging@7") == "8300"
    send("Replace them", on=asked)
    assert (number("revenue:lodging@7"), number("revenue:spa@19")) == ("4300", "4400")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"revenue:spa@19": "84"}, "it needs 4 digits"),
        ({"revenue:spa@19": "84;0"}, "it needs 4 digits"),
        ({"revenue:spa@19": "8300"}, "the same VAT for both"),
        ({"key:revenue:spa@19": "x"}, "up to four digits"),
        ({"adviser_number": "12"}, "greater than or equal to 1001"),
    ],
)
def test_a_mistake_is_named_and_nothing_saved(send, typed, message):
    send("Start from SKR03")
    before = Numbering.current()
    page = send("Save", typed | {"paid:cash": "1010"})
    assert message in page.text
    assert 'value="1010"' in page.text
    assert Numbering.current() == before


def test_numbers_follow_the_account_length(send):
    send("Start from SKR03")
    send("Save", {"account_length": "6", "paid:cash": "100100"})
    assert (number("revenue:spa@19"), number("receivables"), number("paid:cash")) == (
        "840000",
        "1000000",
        "100100",
    )
    send("Save", {"account_length": "4"})
    assert (number("revenue:spa@19"), number("receivables"), number("paid:cash")) == ("8400", "10000", "1001")


def test_an_old_page_saves_nothing(send):
    old = send.page()
    send("Start from SKR03")
    send("Save", on=old)
    assert number("paid:cash") == "1000"


def test_austria_starts_with_net_bookings(send):
    Property.objects.update(country="AT")
    send("Start from the Einheitskontenrahmen")
    assert (number("paid:cash"), Numbering.current().books_gross) == ("2700", False)


def test_italy_has_numbers_of_any_form_and_no_datev(send):
    Property.objects.update(country="IT")
    page = send("Save", {"revenue:lodging@7": "58/10/005"})
    assert number("revenue:lodging@7") == "58/10/005"
    assert "DATEV" not in page.text
    assert "Start from" not in page.text


def test_a_hotel_elsewhere_has_no_such_pages(books, as_role):
    client = as_role("manager")
    assert {client.get(reverse(name)).status_code for name in ("accounts", "month_end")} == {404}


def test_a_deleted_categorys_number_is_in_nobodys_way(send):
    category = ChargeCategory.objects.create(name="Parking")
    TaxRate.objects.create(kind="other", category=category, percent=19, valid_from=day(0))
    send("Save", {f"revenue:{category.key}@19": "8410"})
    TaxRate.objects.filter(category=category).delete()
    category.delete()
    send("Save", {"revenue:lodging@7": "8410"})
    assert list(Numbering.current().numbers) == ["revenue:lodging@7"]
