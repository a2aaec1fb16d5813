from dataclasses import replace
from datetime import date
from decimal import Decimal

import openpyxl
import pytest
import xlwt

from reservations.imports.other_systems import LAYOUTS
from resort_core.refusals import ChoiceNeeded, Refusal
from resort_core.tables.layout import Surroundings
from resort_core.tables.options import Options
from resort_core.tables.reader import open_table, read_table, sample_rows
from resort_core.tables.size_limits import MAX_FILE_BYTES

CLEAN = """reference,arrival,departure,nightly_rate,guest_name,segment,country
101,2024-01-30,2024-02-02,1080.5,Zoë Müller,Direct,DE
102,2024-02-03,2024-02-04,99,Jo Na,Direct,NA
"""
HEADINGS = CLEAN.splitlines()[0].split(",")
CELLS = [
    [101, date(2024, 1, 30), date(2024, 2, 2), 1080.5, "Zoë Müller", "Direct", "DE"],
    [102, date(2024, 2, 3), date(2024, 2, 4), 99, "Jo Na", "Direct", "NA"],
]
AS_USERS_SAVE_IT = {
    "semicolons and decimal comma": CLEAN.replace(",", ";").replace("1080.5", "1.080,50 €"),
    "tabs": CLEAN.replace(",", "\t"),
    "byte order mark and Windows lines": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "title and empty rows": "Arrivals\nExported,2024-03-01\n\n" + CLEAN.replace("\n", "\n,,,\n"),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "other headings": CLEAN.replace("reference,arrival,departure", "Booking Number,CHECK-IN,Check out"),
    "day first": CLEAN.replace("2024-01-30", "30.01.2024")
    .replace("2024-02-02", "2.2.24")
    .replace("2024-02-03", "03/02/2024"),
    "letter case": CLEAN.replace("Direct,NA", "DIRECT.,nam").replace("DE\n", "Germania\n"),
    "totals": CLEAN + "Total,,,1179.5,,,\n",
    "split accents and stray characters": CLEAN.replace("Zoë Müller", " Zoe\u0308\xa0Mu\u0308ller\x00"),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "file"


def read(path, text=None, **chosen):
    if text is not None:
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    options = Options(**chosen)
    table = read_table(open_table(path, LAYOUTS, options), options, Surroundings("EUR"))
    table.refuse_problems(options)
    return [replace(row, number=0) for row in table.rows]


def write_xlsx(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)


def test_a_clean_file(path):
    first, second = read(path, CLEAN)
    assert (first.reference, first.arrival, first.nightly_rate) == (
        "101",
        date(2024, 1, 30),
        Decimal("1080.50"),
    )
    assert (second.guest_name, second.country) == ("Jo Na", "NA")


@pytest.mark.parametrize("name", AS_USERS_SAVE_IT)
def test_a_file_as_users_save_it_reads_like_a_clean_one(path, name):
    assert read(path, AS_USERS_SAVE_IT[name]) == read(path, CLEAN)


def test_xlsx_with_a_notes_sheet_and_an_offset_table(path):
    write_xlsx(path, Notes=[["Read me"]], Data=[[], *([None, *row] for row in [HEADINGS, *CELLS])])
    assert read(path) == read(path, CLEAN)


def test_xls(path):
    book = xlwt.Workbook()
    sheet, as_date = book.add_sheet("Data"), xlwt.easyxf(num_format_str="DD/MM/YYYY")
    for y, row in enumerate([HEADINGS, *CELLS]):
        for x, cell in enumerate(row):
            sheet.write(y, x, cell, *[as_date] * isinstance(cell, date))
    book.save(str(path))
    assert read(path) == read(path, CLEAN)


def test_no_sheet_is_dropped_in_silence(path):
    write_xlsx(path, Winter=[HEADINGS, CELLS[0]], Summer=[HEADINGS, CELLS[1]])
    with pytest.raises(ChoiceNeeded) as question:
        read(path)
    assert question.value.choices == ("Winter", "Summer")
    assert [row.reference for row in read(path, sheet="Summer")] == ["102"]


def test_a_spreadsheet_error_is_no_empty_cell(path):
    write_xlsx(path, Data=[HEADINGS, [*CELLS[0][:3], "#REF!", *CELLS[0][4:]]])
    with pytest.raises(Refusal, match="Row 2, column “nightly_rate”: “#REF!”"):
        read(path)


@pytest.mark.parametrize(
    ("text", "option", "answer"),
    [
        (CLEAN.encode("cp1252"), "encoding", "cp1252"),
        (
            CLEAN.replace("arrival", "Erste Nacht"),
            "columns",
            {"arrival": "erste nacht"},
        ),
    ],
)
def test_a_question_and_its_answer(path, text, option, answer):
    with pytest.raises(ChoiceNeeded) as question:
        read(path, text)
    assert question.value.option == option
    assert read(path, text, **{option: answer}) == read(path, CLEAN)


def test_an_ambiguous_amount_is_asked_about(path):
    text = CLEAN.replace("1080.5", "1.080")
    with pytest.raises(ChoiceNeeded, match=r"“1\.080” in column “nightly_rate”"):
        read(path, text)
    assert read(path, text, decimal_mark="comma")[0].nightly_rate == 1080


def test_values_can_be_mapped(path):
    text = "reference,arrival,departure,status\n1,2024-01-30,2024-02-02,Disdetta\n"
    with pytest.raises(Refusal, match="“Disdetta” is not one of confirmed"):
        read(path, text)
    assert read(path, text, values={"status": {"disdetta": "cancelled"}})[0].status == "cancelled"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        (CLEAN.splitlines()[0], "no rows"),
        (CLEAN.replace("1080.5", "1080,5"), "Row 2 has 8 cells"),
        (CLEAN[:-20], "Row 3 has 3 cells"),
        (CLEAN.replace("Zoë", '"Zoë'), "Row 2 .* quotation mark"),
        (CLEAN.replace("102,", "101,"), "“101” is also in row 2"),
        (CLEAN.replace("segment", "Arrival"), "Two columns are headed “arrival”"),
        (CLEAN.replace("2024-01-30", "30/01/2024").replace("2024-02-03", "01/31/2024"), "mixes day-first"),
        (CLEAN.replace("2024-02-04", "2029-02-04"), "over the limit of 730"),
        (CLEAN.replace("Jo Na", "x" * 201), "longer than 200"),
        (b"PK\x03\x04 no workbook", "workbook cannot be read"),
    ],
)
def test_bad_files_name_their_cause(path, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(path, text)


def test_a_file_over_the_limit_is_refused_unread(path):
    with path.open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(Refusal, match="limit of 150 MB"):
        read(path)


def test_the_preview_hides_card_numbers(path):
    path.write_text("reference,arrival,departure,card\n1,2024-01-30,2024-02-02,4111 1111 1111 1111\n")
    assert sample_rows(open_table(path, LAYOUTS, Options()), 5) == [["1", "2024-01-30", "2024-02-02", "••••"]]


def test_the_published_layout_asks_which_hotel(path):
    text = (
        "hotel,lead_time,arrival_date_year,arrival_date_month,arrival_date_day_of_month,stays_in_weekend_nights,"
        "stays_in_week_nights,children,country,reservation_status,reservation_status_date\n"
        "Resort Hotel,3,2016,May,4,0,1,0,PRT,Check-Out,2016-05-05\n"
        "City Hotel,10,2016,May,20,2,1,NA,NULL,Canceled,2016-05-12\n"
    )
    with pytest.raises(ChoiceNeeded, match="more than one hotel"):
        read(path, text)
    [row] = read(path, text, hotel="city hotel")
    assert (row.reference, row.status, row.children, row.country) == ("1", "cancelled", 0, "")
    assert [day.day for day in (row.booked_on, row.cancelled_on, row.arrival, row.departure)] == [
        10,
        12,
        20,
        23,
    ]


def test_a_stray_cell_in_the_far_corner_is_refused_quickly(path):
    book = openpyxl.Workbook()
    book.active.append(HEADINGS)
    book.active["XFD1048576"] = "x"
    book.save(path)
    with pytest.raises(Refusal, match="limit"):
        read(path)
