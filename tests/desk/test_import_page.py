from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from reservations.models import Stay
from resort.core.importing.uploads import forget_old_uploads
from resort.core.models import Import, UploadChunk
from resort.workflows.tasks import run_job

ITALIAN = """Codice;Dal;Al;Stato;Room type
7;01/02/2024;03/02/2024;Disdetta;Doppia
8;01/02/2024;02/02/2024;ok;Doppia
"""
PLAIN = "reference,arrival,departure\n1,2024-02-01,2024-02-03\n2,2024-02-05,2024-02-03\n"


@pytest.fixture
def page(as_role):
    client = as_role("manager")

    class Page:
        def upload(self, text):
            file = SimpleUploadedFile("export.csv", text if isinstance(text, bytes) else text.encode())
            self.address = client.post("/imports/", {"kind": "reservations", "file": file}).url
            return self.after_the_worker()

        def press(self, button, **changes):
            form = self.response.context["form"]
            shown = {field.name: field.value() for field in form if field.value()}
            client.post(self.address, shown | changes | {button: ""})
            return self.after_the_worker()

        def after_the_worker(self):
            run_job(Import.objects.latest("id").job_id)
            self.response = client.get(self.address)
            return self.response.text

    return Page()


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
