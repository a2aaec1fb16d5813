"""Made-up files in which a wrong reading would pass unnoticed."""

from datetime import date

import openpyxl
import pytest

from reservations.models import Reservation, Stay
from resort_core.refusals import ChoiceNeeded
from tests.support.files import import_file, stay
from tests.support.import_page import ImportPage


def workbook(path, *formats):
    book = openpyxl.Workbook()
    book.active.title = "Notes"
    sheet = book.create_sheet("Bookings")
    sheet.append([])
    sheet.append([None, "Reference", "Arrival", "Departure", "Total"])
    for number, number_format in enumerate(formats, start=1):
        sheet.append([None, number, date(2025, 7, 14), date(2025, 7, 16), 1234.5])
        sheet.cell(sheet.max_row, 5).number_format = number_format
    book.save(path)
    return path


def values():
    return [each.value for each in Stay.objects.order_by("reservation__reference")]


@pytest.mark.parametrize("foreign", ["[$CHF-807]\\ #,##0.00", '#,##0.00\\ "Kč"', "[$£-809]#,##0", '"$"#,##0'])
def test_real_layouts_a_currency_that_only_the_cells_format_shows(hotel, tmp_path, foreign):
    own = ["#,##0.00\\ [$€-407]", '_-* #,##0.00\\ "€"_-', "[$-407]#,##0.00_$"]
    path = workbook(tmp_path / "book.xlsx", foreign, *own)
    with pytest.raises(ChoiceNeeded, match=r"1 row cannot be read.\nRow 3.*not in the property's currency"):
        import_file(path)
    import_file(path, skip_bad_rows=True)
    assert values() == [1234.5] * 3


def test_a_cells_currency_outlasts_the_wait_on_the_page(as_role, tmp_path):
    path = workbook(tmp_path / "book.xlsx", "[$CHF-807]\\ #,##0.00", "0.00")
    assert "CHF 1234.50" in ImportPage(as_role("manager")).upload(path.read_bytes())


@pytest.mark.parametrize("foreign", ["Franken", "Kč", "US Dollar"])
def test_real_layouts_currencies_in_words_under_an_unknown_heading(load, foreign):
    with pytest.raises(ChoiceNeeded, match="currency, but “Einheit”"):
        load([stay("1", 5, Einheit="Euro"), stay("2", 5, Einheit=foreign)])


def test_real_layouts_a_status_in_codes_under_an_unknown_heading(load):
    with pytest.raises(ChoiceNeeded, match="status, but “St”"):
        load([stay("1", 5, St="RES"), stay("2", 5, St="CXL")])


@pytest.mark.parametrize("order", [1, -1])
def test_real_layouts_one_booking_in_two_files_without_a_source(load, order):
    portal = [stay("2198877001", 5, guest_name="Example, Ada")]
    old_system = [stay("77", 5, guest_name="Ada Example-Lenz", portal_code="2198877001"), stay("78", 9)]
    first, second = [portal, old_system][::order]
    load(first)
    assert load(second).twins.count == 1
    load(first)
    load(second)
    assert Reservation.objects.count() == 2


@pytest.mark.parametrize(("answer", "added"), [("same", 0), ("other", 1)])
@pytest.mark.parametrize("code", ["", "2198877001"])
def test_without_a_source_a_look_alike_may_be_a_second_room(load, answer, added, code):
    alike = {"guest_name": "Ada Example", "channel": "Expedia", "portal_code": code}
    load([stay("77", 5, **alike)])
    with pytest.raises(ChoiceNeeded, match="78 is like 77"):
        load([stay("78", 5, **alike)])
    assert load([stay("78", 5, **alike)], look_alikes=answer).added == added


def test_a_file_that_has_both_look_alikes_is_not_asked_about(load):
    rows = [stay(number, 5, guest_name="Ada Example") for number in ("77", "78")]
    load(rows[:1])
    assert load(rows).added == 1


@pytest.mark.parametrize(("answer", "prices"), [("total", [200, 400, 90]), ("rooms", [600, 600, 90])])
def test_real_layouts_the_bookings_total_in_each_rooms_row(load, answer, prices):
    rows = [
        stay("B1", 5, 1, total_price="600"),
        stay("B1", 5, 2, total_price="600", room_type="STE"),
        stay("B2", 5, total_price="90"),
    ]
    with pytest.raises(ChoiceNeeded, match="“B1” is in rows 2 and 3"):
        load(rows)
    load(rows, repeats=answer)
    assert values() == prices


def test_real_layouts_countries_as_hotels_write_them(load):
    names = {
        "Österreich (AT)": "AT",
        "DE - Deutschland": "DE",
        "Oesterreich": "AT",
        "Daenemark": "DK",
        "GER": "DE",
        "SUI": "CH",
        "Rep. Ceca": "CZ",
        "EE. UU.": "US",
        "Südtirol": "IT",
        "Österreich (DE)": "",
    }
    load([stay(number, -5, country=name) for number, name in enumerate(names)])
    assert list(Reservation.objects.order_by("reference").values_list("country", flat=True)) == [
        *names.values()
    ]
