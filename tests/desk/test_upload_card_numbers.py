import io
import zipfile
from datetime import date, datetime

import openpyxl
import pytest
import xlwt
from django.core import serializers
from openpyxl.comments import Comment
from stdnum import luhn

from inquiries.models import Inquiry
from reservations.models import Guest, Reservation, Stay
from resort_core.models import Import, Job, UploadChunk
from tests.support.import_page import ImportPage

CARD = "4111111111111111"
# A reference and a phone number that pass a card's check by chance.
REFERENCE = "550771329046100" + luhn.calc_check_digit("550771329046100")
PHONE = "491761234567" + luhn.calc_check_digit("491761234567")
HEADINGS = ["reference", "arrival", "departure", "guest", "phone", "total amount", "Notes", "Card", "CVV"]
ROW = [REFERENCE, date(2024, 1, 30), date(2024, 2, 2), f"Zoë {CARD}", PHONE, "103.4111111111111111"]
ROW += ["pays with 4111 1111\n1111 1111", int(CARD), "7391"]


def as_text(encoding, separator=";"):
    rows = [HEADINGS, [f'"{cell}"' for cell in ROW]]
    return "".join(separator.join(row) + "\r\n" for row in rows).encode(encoding)


def as_xlsx():
    book = openpyxl.Workbook()
    book.active.append(HEADINGS)
    book.active.append(ROW)
    book.active["A2"].comment = Comment(CARD, "desk")
    hidden = book.create_sheet("Cards")
    hidden.append([CARD])
    hidden.sheet_state = "hidden"
    book.save(file := io.BytesIO())
    return file.getvalue()


def as_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for y, row in enumerate([HEADINGS, ROW]):
        for x, cell in enumerate(row):
            sheet.write(y, x, str(cell) if isinstance(cell, date) else cell)
    book.save(file := io.BytesIO())
    return file.getvalue()


def stored_digits():
    """Of all that a waiting upload leaves in the database, unpacked."""
    content = b"".join(UploadChunk.objects.order_by("id").values_list("data", flat=True))
    if zipfile.is_zipfile(io.BytesIO(content)):
        archive = zipfile.ZipFile(io.BytesIO(content))
        content = b"".join(archive.read(name) for name in archive.namelist())
    rows = serializers.serialize("json", [*Import.objects.all(), *Job.objects.all(), *Guest.objects.all()])
    return (content.decode("latin-1") + rows).translate(dict.fromkeys(map(ord, " \0\r\n"))).replace("\\n", "")


@pytest.fixture
def page(as_role):
    return ImportPage(as_role("manager"))


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (as_text("utf-8"), "utf-8"),
        (as_text("utf-8-sig", ","), "utf-8"),
        (as_text("cp1252"), "cp1252"),
        (as_text("utf-16", "\t"), "utf-16"),
        (as_xlsx(), "utf-8"),
        (as_xls(), "utf-8"),
    ],
    ids=["utf-8", "commas", "windows", "utf-16", "xlsx", "xls"],
)
def test_card_number_in_any_text_of_an_upload(page, content, encoding):
    page.upload(content)
    assert stored_digits().count(CARD) == stored_digits().count(f"103.{CARD}")
    assert b"7391" not in UploadChunk.objects.get().data
    page.press("check", encoding=encoding)
    page.press("publish")
    reservation = Reservation.objects.get()
    assert (reservation.reference, reservation.guest.phone) == (REFERENCE, PHONE)
    assert reservation.guest.name == "Zoë •••• 1111"
    assert (Stay.objects.get().arrival, str(round(Stay.objects.get().value, 2))) == (ROW[1], "103.41")
    assert CARD not in stored_digits()


def test_card_number_in_any_text_of_a_file_that_cannot_be_split(page):
    assert "quotation mark" in page.upload(
        f'reference,arrival,departure,note\n1,2024-01-30,2024-02-02,"a"b {CARD}\n'
    )
    assert CARD not in stored_digits()


def test_card_number_in_any_text_of_a_file_given_to_the_command(load):
    row = {"reference": REFERENCE, "arrival": "2024-01-30", "departure": "2024-02-02", "guest": f"Ada {CARD}"}
    load([row])
    assert CARD not in stored_digits()
    assert load([row]).unchanged == 1
    assert Reservation.objects.get().reference == REFERENCE


def test_references_under_an_unknown_heading_come_through_whole(page):
    references = [str(int(REFERENCE) + step) for step in range(4)]
    page.upload(
        "Pratica,arrival,departure\n" + "".join(f"{each},2024-01-30,2024-02-02\n" for each in references)
    )
    page.press("check", column_reference="Pratica")
    page.press("publish")
    assert sorted(Reservation.objects.values_list("reference", flat=True)) == references


def test_a_waiting_workbook_keeps_its_sheets_and_times(page):
    book = openpyxl.Workbook()
    for name, hour in (("Winter", 9), ("Summer", 17)):
        sheet = book.create_sheet(name)
        sheet.append(["reference", "received_at", "message"])
        sheet.append([7, datetime(2024, 1, 30, hour, 30), f"My card: {CARD}"])
    book.save(file := io.BytesIO())
    assert "More than one sheet" in page.upload(file.getvalue(), "inquiries")
    assert CARD not in stored_digits()
    page.press("check", sheet="Summer")
    page.press("publish")
    inquiry = Inquiry.objects.get()
    assert (inquiry.reference, inquiry.received_at.hour, inquiry.message) == ("7", 17, "My card: •••• 1111")
