from datetime import UTC, date, datetime
from decimal import Decimal

import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from resort_core.tables.dates import possible_orders, read_moment
from resort_core.tables.numbers import possible_marks, read_amount, read_count

DAY_FIRST = ["%d/%m/%Y", "%d.%m.%Y", "%d.%m.%y", "%-d-%-m-%Y", "%d/%m/%Y %H:%M"]
IN_ANY_ORDER = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y%m%d",
    "%d %b %Y",
    "%B %-d, %Y",
    "%a, %d-%b-%y",
    "%Y-%m-%dT%H:%M:%S",
]


@given(st.dates(date(1990, 1, 1), date(2089, 12, 31)))
def test_a_date_reads_the_same_in_every_spelling(day):
    for spelling in DAY_FIRST:
        assert read_moment(day.strftime(spelling), "dmy").date() == day
    for spelling in ["%m/%d/%Y", "%-m/%-d/%y", *IN_ANY_ORDER]:
        assert read_moment(day.strftime(spelling), "mdy").date() == day
    serial = (day - date(1899, 12, 30)).days
    assert read_moment(float(serial), "").date() == read_moment(str(serial), "").date() == day


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("3. März 2024", datetime(2024, 3, 3)),
        ("22 luglio 2017", datetime(2017, 7, 22)),
        ("1st of May 2024", datetime(2024, 5, 1)),
        ("31/1/2024 12:05 AM", datetime(2024, 1, 31, 0, 5)),
        ("31/1/2024 1:05:09 pm", datetime(2024, 1, 31, 13, 5, 9)),
        ("2024-01-31T10:00:00+02:00", datetime(2024, 1, 31, 8, tzinfo=UTC)),
    ],
)
def test_names_and_times(text, moment):
    assert read_moment(text, "dmy") == moment


@pytest.mark.parametrize(
    "text", ["31/02/2024", "24-01-31", "soon", "May 2024", "12", "2024-01-31 25:00", "1850-01-01"]
)
def test_what_is_no_date_is_refused(text):
    with pytest.raises(ValueError, match="is not"):
        read_moment(text, "dmy")


def test_which_orders_a_date_allows():
    cells = ["13/01/2024", "01/13/2024", "01/02/2024", "02/02/2024", "2024-01-02"]
    assert [possible_orders(cell) for cell in cells] == [{"dmy"}, {"mdy"}, {"dmy", "mdy"}, None, None]


@given(st.decimals(-(10**7), 10**7, places=2), st.sampled_from(["en", "de", "fr", "de_CH", "it"]))
def test_an_amount_with_cents_needs_no_hint(amount, locale):
    text = format_decimal(amount, "#,##0.00", locale)
    for mark in ("point", "comma"):
        assert read_amount(text, mark, "EUR") == read_amount(f"{text} €", mark, "EUR") == amount


def test_thousands_or_decimals_is_decided_by_the_mark():
    assert possible_marks("1.234") == {"point", "comma"}
    assert read_amount("1.234", "comma", "EUR") == 1234
    assert read_amount("1.234", "point", "EUR") == read_amount(1.234, "comma", "EUR") == Decimal("1.234")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("968 USD", "currency"),
        ("$5", "currency"),
        ("about 5", "not a number"),
        ("inf", "not a number"),
        ("1e99", "limit"),
    ],
)
def test_bad_amounts_name_their_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_amount(text, "point", "EUR")


@pytest.mark.parametrize("cell", ["2.5", "-1", "1.000", "1000", "two"])
def test_counts_are_whole_and_bounded(cell):
    with pytest.raises(ValueError, match="whole number"):
        read_count(cell, 999)


@pytest.mark.parametrize("cell", [12, 12.0, "12,00", "1.2E+01", "１２"])
def test_spellings_of_a_count(cell):
    assert read_count(cell, 999) == 12
