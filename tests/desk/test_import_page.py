from datetime import timedelta

import pytest

from reservations.models import Stay
from resort_core.imports.uploads import forget_old_uploads
from resort_core.models import Import, UploadChunk
from tests.support.import_page import ImportPage

ITALIAN = """Codice;Dal;Al;Stato;Room type
7;01/02/2024;03/02/2024;Disdetta;Doppia
8;01/02/2024;02/02/2024;ok;Doppia
"""
PLAIN = "reference,arrival,departure\n1,2024-02-01,2024-02-03\n2,2024-02-05,2024-02-03\n"


@pytest.fixture
def page(as_role):
    return ImportPage(as_role("manager"))


def test_mapping_columns_dates_and_values(page):
    assert "No column was found for reference, arrival, departure" in page.upload(ITALIAN)
    columns = {"column_reference": "Codice", "column_arrival": "Dal", "column_departure": "Al"}
    assert "both day-first and month-first" in page.press("check", **columns)
    assert "“Disdetta” is not one of" in page.press("check", date_order="dmy")
    # Pressing Import with changes checks them first.
    assert "1 stayed, 1 cancelled" in page.press(
        "publish", value_status_0="cancelled", value_room_type_0="DBL"
    )
    assert not Stay.objects.exists()
    assert "Result" in page.press("publish")
    assert sorted(Stay.objects.values_list("status", "room_type__code")) == [
        ("cancelled", "DBL"),
        ("stayed", "DBL"),
    ]
    assert not UploadChunk.objects.exists()


def test_bad_row_changes_nothing_on_the_page_until_it_is_skipped(page):
    assert "Row 3, column “departure”" in page.upload(PLAIN)
    assert "Nothing was imported" in page.press("publish")
    assert not Stay.objects.exists()
    page.press("publish", skip_bad_rows="on")
    assert Stay.objects.count() == 1


def test_choosing_the_encoding(page):
    assert "name its encoding" in page.upload(PLAIN.replace("1,", "é,", 1).encode("cp1252"))
    assert "<td>é</td>" in page.press("check", encoding="cp1252")


def test_an_upload_is_forgotten_after_a_day(page, clock):
    page.upload(PLAIN)
    clock.now = Import.objects.get().created_at + timedelta(hours=25)
    forget_old_uploads()
    assert not UploadChunk.objects.exists()
    assert Import.objects.get().preview == {}
