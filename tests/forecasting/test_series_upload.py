import re
from datetime import timedelta
from html import unescape

import pandas as pd
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from forecasting.models import Event, Series, SeriesUpload
from forecasting.series.uploads import forget_old_series_uploads
from tests.support.files import public_input

PAGE = "/forecast/data/"
# For each file and series: a part of its name, its frequency, how many points, and the first and the last.
PUBLISHED = {
    "eurostat_wide.tsv": [
        ("DOM,NR,I551,SI", "month", 46, ("2022-01-01", 46_384), ("2025-10-01", 135_702)),
        ("FOR,NR,I551,SI", "month", 46, ("2022-01-01", 144_254), ("2025-11-01", 210_364)),
        ("FOR,NR,I551,EE", "month", 45, ("2022-04-01", 149_880), ("2025-12-01", 100_852)),
    ],
    "office_german_year_month.csv": [
        ("Ankünfte", "month", 45, ("2023-01-01", 58_896), ("2026-09-01", 43_996)),
        ("Übernachtungen", "month", 45, ("2023-01-01", 203_408), ("2026-09-01", 156_538)),
    ],
    "year_by_month_grid.csv": [("", "month", 68, ("2021-01-01", 6_332), ("2026-08-01", 67_974))],
    "trends_polish_weekly.csv": [
        ("noclegi w górach: (Polska)", "week", 130, ("2024-01-07", 68), ("2026-06-28", 48)),
        ("domki nad jeziorem: (Polska)", "week", 130, ("2024-01-07", 0.5), ("2026-06-28", 11)),
    ],
    "central_bank_quarters.csv": [
        ("CHF", "quarter", 28, ("2019-01-01", 1.1274), ("2025-10-01", 0.9869)),
        ("SEK", "quarter", 28, ("2019-01-01", 10.3815), ("2025-10-01", 10.3382)),
    ],
}


@pytest.fixture
def upload(as_role):
    client = as_role("revenue")

    def send(content, file_name="data.csv", **more):
        file = SimpleUploadedFile(file_name, content if isinstance(content, bytes) else content.encode())
        return client.post(PAGE, {"upload": "", "kind": "history", "file": file, **more}, follow=True)

    return send


@pytest.fixture
def answer(client):
    """Sends the question's form as a browser would, and no file."""

    def send(page, **chosen):
        [(name, value)] = chosen.items()
        assert f'name="{name}" value="{value}"' in page.text
        hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text)
        return client.post(PAGE, {"upload": ""} | {k: unescape(v) for k, v in hidden} | chosen, follow=True)

    return send


def stored():
    return {series.name: list(series.values.values()) for series in Series.objects.all()}


def months(*values, heading="value"):
    return f"date;{heading}\n" + "".join(f"2024-{n:02};{value}\n" for n, value in enumerate(values, start=1))


@pytest.mark.parametrize("name", PUBLISHED)
def test_real_layouts_on_the_series_page(upload, answer, name):
    page = upload(public_input(name).read_bytes(), name)
    if name == "year_by_month_grid.csv":
        answer(page, decimal_mark="point")
        assert sum(Series.objects.get().values.values()) == 1_733_829
    for series, (part, *expected) in zip(Series.objects.order_by("id"), PUBLISHED[name], strict=True):
        points = sorted(series.values.items())
        assert part in series.name
        assert [series.frequency, len(points), points[0], points[-1]] == expected
    assert not SeriesUpload.objects.exists()


@pytest.mark.parametrize("name", PUBLISHED)
def test_real_layouts_by_the_series_command(tmp_path, monkeypatch, name):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    options = {"holdout": 2, "methods": "seasonal_naive", "out": tmp_path / "out.csv"}
    if name == "year_by_month_grid.csv":
        with pytest.raises(CommandError, match="Use --decimal-mark"):
            call_command("backtest_series", public_input(name), **options)
        options["decimal_mark"] = "point"
    call_command("backtest_series", public_input(name), **options)
    last_dates = pd.read_csv(tmp_path / "out.csv").groupby("series", sort=False).date.max()
    assert list(last_dates) == [last for *_, (last, _) in PUBLISHED[name]]


def test_one_question_after_another_needs_no_second_upload(upload, answer):
    text = "Tag;Gäste\n01/02/2024;1.200\n01/03/2024;1.300\n01/04/2024;viele\n01/05/2024;1.500\n"
    page = upload(text.encode("cp1252"), kind="search", name="Tal", is_known_ahead="on")
    for chosen in ({"encoding": "cp1252"}, {"date_order": "dmy"}, {"decimal_mark": "comma"}):
        page = answer(page, **chosen)
    assert stored() == {}
    assert "Left out: Row 4" in answer(page, skip_bad_rows="on").text
    assert stored() == {"Tal: Gäste": [1200, 1300, 1500]}
    assert Series.objects.values_list("kind", "is_known_ahead").get() == ("search", True)
    assert "That upload is over" in answer(page, skip_bad_rows="on").text


def test_card_number_in_any_text_is_not_kept_while_a_series_waits(upload, answer):
    text = "date;value;remark\n2024-01;1.200;Visa 4111 1111 1111 1111\n2024-02;1.300;\n"
    page = upload(text, "4111111111111111.csv")
    waiting = SeriesUpload.objects.get()
    assert "4111" not in f"{bytes(waiting.content)} {waiting.file_name} {page.text}"
    answer(page, decimal_mark="comma")
    assert list(stored().values()) == [[1200, 1300]]


def test_a_card_number_is_in_no_name_and_no_message_but_a_long_fraction_stays(upload, client):
    text = months("0.4111111111111111", 2, "4111111111111111", 4, heading="Visa 4111 1111 1111 1111")
    for _ in range(2):
        assert "4111" not in upload(text, skip_bad_rows="on").text
    assert list(stored().values()) == [[0.4111111111111111, 2, 4]]


def test_a_waiting_upload_is_its_users_and_does_not_wait_for_ever(upload, answer, as_role, clock):
    page = upload(months("1.200", "1.300"))
    as_role("manager")
    assert "That upload is over" in answer(page, decimal_mark="comma").text
    as_role("revenue")
    assert "cancelled" in answer(upload(months("1.200", "1.300")), upload="cancel").text
    forget_old_series_uploads()
    assert SeriesUpload.objects.count() == 1
    SeriesUpload.objects.update(created_at=clock.now - timedelta(hours=25))
    forget_old_series_uploads()
    assert not SeriesUpload.objects.exists()
    assert stored() == {}


@pytest.mark.parametrize("more", [{}, {"replaces": "on"}])
@pytest.mark.parametrize(
    ("second", "name"), [("rain.csv", "rain"), ("valley_guests.csv", "valley guests (2)")]
)
def test_series_do_not_collide(upload, second, name, more):
    upload(months(1, 2, 3), "valley_guests.csv", **more)
    upload(months(7, 8, 9), second, **more)
    assert stored() == {"valley guests": [1, 2, 3], name: [7, 8, 9]}


def test_the_same_file_again_adds_nothing_and_a_newer_edition_is_asked_about(upload, answer):
    upload(months(1, 2, 3))
    assert "same figures already" in upload(months(1, 2, 3)).text
    answer(upload(months(1, 2, 3, 4)), replaces="on")
    assert stored() == {"data": [1, 2, 3, 4]}


def test_series_do_not_collide_under_a_name_of_their_own(upload, answer):
    upload(months(1, 2, heading="Arrivals"))
    answer(upload(months(7, 8, heading="Arrivals")), replaces="off")
    assert stored() == {"Arrivals": [1, 2], "Arrivals (2)": [7, 8]}


def test_an_event_sent_twice_is_entered_once(as_role):
    client = as_role("revenue")
    form = {"add_event": "", "event-name": "Fair", "event-first": "2025-07-01"}
    form["event-key"] = client.get(PAGE).context["event"]["key"].value()
    for _ in range(2):
        client.post(PAGE, form)
    assert Event.objects.count() == 1
