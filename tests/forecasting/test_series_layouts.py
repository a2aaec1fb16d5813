"""Layouts of published statistics. All figures here are made up."""

from datetime import date, timedelta

import openpyxl
import pytest
from babel.dates import get_month_names
from hypothesis import given
from hypothesis import strategies as st

from forecasting.series.file_reader import read_series
from resort_core.refusals import ChoiceNeeded, Refusal
from resort_core.tables.options import Options
from tests.support.statistics_tables import (
    ENGLISH,
    GERMAN,
    ITALIAN,
    LANGUAGES,
    LAYOUTS,
    MONTHS,
    ROMAN,
    figure,
    monthly,
    table,
)


@pytest.fixture
def read(tmp_path):
    def series(text, gaps="", **options):
        (tmp_path / "series.csv").write_text(text)
        found = read_series(tmp_path / "series.csv", Options(**options), gaps=gaps)
        series.notes = " ".join(found.notes)
        series.variables = [variable.name for each in found for variable in each.variables]
        return {each.points.name: each.points.values for each in found}

    return series


SPELLINGS = {
    "2024M01": lambda y, m: f"{y}M{m:02}",
    "2024-M01": lambda y, m: f"{y}-M{m:02}",
    "2024MM01": lambda y, m: f"{y}MM{m:02}",
    "202401": lambda y, m: f"{y}{m:02}",
    "20240131": lambda y, m: f"{y}{m:02}28",
    "2024.01": lambda y, m: f"{y}.{m:02}",
    "1/2024": lambda y, m: f"{m}/{y}",
    "Jan-24": lambda y, m: f"{ENGLISH[m]}-{y % 100}",
    "Jan '24": lambda y, m: f"{ENGLISH[m]} '{y % 100}",
    "2024 JAN": lambda y, m: f"{y} {ENGLISH[m].upper()}",
    "2024Jan": lambda y, m: f"{y}{ENGLISH[m]}",
    "Jänner 2024*": lambda y, m: f"{GERMAN[m]} {y}{'*' * (m > 10)}",
    "Gen-2024 (p)": lambda y, m: f"{ITALIAN[m][:3].title()}-{y} (p)",
    "2024年1月": lambda y, m: f"{y}年{m}月",
    "I 2024": lambda y, m: f"{ROMAN[m]} {y}",
    "year only in January": lambda y, m: f"{y} {GERMAN[m]}" if m == 1 else GERMAN[m],
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_real_layouts_period_spellings_down_and_across(read, spelling):
    labels = [SPELLINGS[spelling](*month) for month in MONTHS]
    figures = [figure(*month) for month in MONTHS]
    assert read(table(["When", "Guests"], *zip(labels, figures, strict=True))) == {"Guests": monthly()}
    assert read(table(["", *labels], ["Guests", *figures])) == {"Guests": monthly()}


@pytest.mark.parametrize(
    "spelling",
    [
        "{y}-Q{q}",
        "Q{q} {y}",
        "{q}Q{s}",
        "Q{q}-{s}",
        "{y}K{q}",
        "T{q}-{y}",
        "{q}. Quartal {y}",
        "{y}-{q}",
        "{r} trimestre {y}",
        "{r} kwartał {y}",
        "{q}º trim. {y}",
        "{y} {r}",
        "{q}. Vj. {y}",
    ],
)
def test_real_layouts_quarters(read, spelling):
    quarters = [(year, quarter) for year in (2023, 2024) for quarter in range(1, 5)]
    rows = [(spelling.format(y=y, q=q, s=y % 100, r=ROMAN[q]), figure(y, q)) for y, q in quarters]
    assert read(table(["", "Nights"], *rows)) == {
        "Nights": {date(y, 3 * q - 2, 1): figure(y, q) for y, q in quarters}
    }


@pytest.mark.parametrize("spelling", ["{y}-W{w:02}", "{y}W{w}", "KW {w} {y}", "Week {w}, {y}", "{y};{w}"])
def test_real_layouts_weeks(read, spelling):
    mondays = [date(2020, 11, 30) + timedelta(weeks=n) for n in range(20)]
    rows = [
        (spelling.format(y=day.isocalendar().year, w=day.isocalendar().week), 500 + day.day)
        for day in mondays
    ]
    heading = ["Jahr", "KW"] if ";" in spelling else [""]
    assert read(table([*heading, "Visits"], *rows)) == {"Visits": {day: 500 + day.day for day in mondays}}


@pytest.mark.parametrize("language", LANGUAGES.split())
@pytest.mark.parametrize("width", ["wide", "abbreviated"])
def test_real_layouts_month_names_in_any_language(read, language, width):
    names = get_month_names(width, "stand-alone", locale=language)
    rows = [(year, names[month], figure(year, month)) for year, month in MONTHS]
    assert read(table(["", "", "N"], *rows)) == {"N": monthly()}
    rows = [(f"{names[month]} {year}", figure(year, month)) for year, month in MONTHS]
    assert read(table(["", "N"], *rows)) == {"N": monthly()}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_real_layouts_of_statistics(read, layout):
    text, expected = LAYOUTS[layout]
    assert read(text) == expected
    assert read.variables == []


def test_a_tourist_year_runs_into_the_next(read):
    months = [11, 12, *range(1, 11)]
    rows = [[GERMAN[m], *(figure(y + (m < 11), m) for y in (2022, 2023))] for m in months]
    [values] = read(table(["Monat", "2022/23", "2023/24"], *rows)).values()
    assert (min(values), max(values)) == (date(2022, 11, 1), date(2024, 10, 1))
    assert all(value == figure(day.year, day.month) for day, value in values.items())


def test_a_spreadsheets_day_numbers_are_dates_but_other_figures_are_not(read):
    found = read("Datum,Data\n45292,46384\n45323,44815\n45352,59534\n")
    assert found == {"Data": {date(2024, 1, 1): 46384, date(2024, 2, 1): 44815, date(2024, 3, 1): 59534}}


def test_year_month_and_day_in_three_columns(read):
    days = [date(2023, 12, 20) + timedelta(n) for n in range(50)]
    rows = [[day.year, day.month, day.day, f"-{day.day},5"] for day in days]
    assert read(table(["Jahr", "Monat", "Tag", "°C"], *rows)) == {"°C": {day: -day.day - 0.5 for day in days}}


def test_figures_that_look_like_years_or_months_are_figures(read):
    rows = [[f"{y}-{m:02}", 2000 + m, m, 202400 + m] for y, m in MONTHS]
    found = read(table(["date", "Beds", "Hotels", "Nights"], *rows))
    assert [values[date(2024, 3, 1)] for values in found.values()] == [2003, 3, 202403]
    [grid] = read(
        table(["", *ENGLISH.values()], [2023, *range(2001, 2013)], [2024, *range(2011, 2023)])
    ).values()
    assert (grid[date(2023, 1, 1)], grid[date(2024, 12, 1)]) == (2001, 2022)


@pytest.mark.parametrize(
    "flagged", ["1234 p", "1234p", "1 234 (e)", "1234*", "1234 ep", "1234²", "1234 1)", "(1234)", "1234 [r]"]
)
def test_a_flag_is_no_part_of_its_figure(read, flagged):
    [values] = read(f"date;value\n2024-01;7\n2024-02;{flagged}\n").values()
    assert values[date(2024, 2, 1)] == 1234


@pytest.mark.parametrize(
    "mark", ["", ":", ": c", "..", "...", "…", ".", "x", "/", "-", "n/a", "NA", "n.d.", "k.A."]
)
def test_a_missing_value_is_never_zero(read, mark):
    [values] = read(f"date;value\n2024-01;7\n2024-02;8\n2024-03;{mark}\n2024-04;9\n").values()
    assert list(values.values()) == [7, 8, 9]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("date,value\n2024-01,1\n2024-02,12k\n2024-03,3\n", "Row 3, column “value”: “12k” is not a number"),
        ("date,value\n2024-01,1\n2024-02,2 bn\n2024-03,3\n", "“2 bn” is not a number"),
        ("y;m;n\n2024;Januar;1\n2024;Febuar;2\n2024;März;3\n2024;April;4\n", "“Febuar” is not a date"),
        ("date,value\n2024-01,1\n,2\n2024-03,3\n2024-04,3\n", "Row 3, column “date”: the date is empty"),
        ("guest,date,paid\n" + "".join(f"G{n},2024-01-1{n // 2},{n}\n" for n in range(8)), "single records"),
        ("year,value\n2021,1\n2022,2\n2023,3\n", "only yearly figures"),
        ("month,value\nJan,1\nFeb,2\nMar,3\n", "have no year"),
        ("day,value\nJan-11,1\nJan-12,2\nJan-13,3\n", "need their year"),
        (",2024-01,2024-02,2024-33,2024-04,2024-05\nA,1,2,3,4,5\n", "“2024-33” is not a date"),
    ],
)
def test_what_cannot_be_read_is_named(read, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_what_is_left_out_is_told(read):
    read(LAYOUTS["months down and years across, with totals and a change"][0])
    assert "“Totale”, “Var. %”" in read.notes
    read(LAYOUTS["wide, with a column for each flag"][0])
    assert "fewer than two values: “Malta”" in read.notes


def test_a_season_without_values_is_asked_about(read):
    text = table(["date", "value"], *([f"{y}-{m:02}", "-" if m == 11 else 5] for y, m in MONTHS))
    with pytest.raises(ChoiceNeeded, match="closed season"):
        read(text)
    assert read(text, gaps="zero")["value"][date(2023, 11, 1)] == 0
    assert len(read(text, gaps="unknown")["value"]) == 22


def test_a_workbook_with_a_sheet_of_notes(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Extracted on", date(2025, 3, 1)])
    book.active.append(["Last change", date(2025, 2, 1)])
    sheet = book.create_sheet("Data")
    sheet.append([None, *(date(y, m, 1) for y, m in MONTHS)])
    sheet.append(["Rate", *[1.234] * 23, "1,5 p"])
    book.save(tmp_path / "book.xlsx")
    [found] = read_series(tmp_path / "book.xlsx", Options())
    assert list(found.points.values.values()) == [1.234] * 23 + [1.5]


@given(st.lists(st.integers(0, 2100) | st.integers(0, 10**7), min_size=24, max_size=24))
def test_any_figures_read_the_same_in_every_layout(read, figures):
    expected = {date(*month, 1): value for month, value in zip(MONTHS, figures, strict=True)}
    labels = [f"{y}M{m:02}" for y, m in MONTHS]
    for text in (
        table(["", "N"], *zip(labels, figures, strict=True)),
        table(["", *labels], ["N", *figures]),
        table(["", *ENGLISH.values()], [2023, *figures[:12]], [2024, *figures[12:]]),
        table(["", 2023, 2024], *zip(ENGLISH.values(), figures[:12], figures[12:], strict=True)),
        table(["", "", "N"], *([y, GERMAN[m], value] for (y, m), value in zip(MONTHS, figures, strict=True))),
    ):
        assert list(read(text).values()) == [expected]


CELLS = (
    "|||date|value|series|Year|Month|Tag|Total|2023|2024|2023/24|Jan|Feb|Mar|Q1|Q2|2024-01|2024-02|2024-03|"
    "2024-W53|31 Feb 2024|01/02/2024|Gäste 2023|Gäste 2024|1|2|3|4|0|1.234|5 p|:|45292|A"
)


@given(
    st.sampled_from(sorted(LAYOUTS)),
    st.lists(st.tuples(*[st.integers(0, 8)] * 2, st.sampled_from(CELLS.split("|")))),
)
def test_a_spoilt_table_is_read_or_refused_but_never_a_crash(read, layout, changes):
    rows = [line.split(";") for line in LAYOUTS[layout][0].splitlines()]
    for row, column, cell in changes:
        cells = rows[row % len(rows)]
        cells[column % len(cells)] = cell
    try:
        found = read(table(*rows))
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        assert all(name and len(values) > 1 for name, values in found.items())


def test_real_layouts_dutch_quarters_and_years_among_the_months(read):
    rows = [(f"{year}MM{month:02}", figure(year, month)) for year, month in MONTHS]
    rows += [(f"{year}KW{quarter:02}", 9000) for year in (2023, 2024) for quarter in (1, 2, 3, 4)]
    numbered = [(number, *row) for number, row in enumerate([*rows, ("2024JJ00", 36000)])]
    assert read(table(("ID", "Perioden", "Gasten"), *numbered)) == {"Gasten": monthly()}


@pytest.mark.parametrize(("years", "second"), [((2023, 2024), date(2023, 4, 1)), ((2023,), date(2023, 1, 9))])
def test_kw_is_a_quarter_where_each_year_has_four(read, years, second):
    rows = [(f"{year}KW{number:02}", 500 + number) for year in years for number in (1, 2, 3, 4)]
    assert read(table(("Periode", "Gasten"), *rows))["Gasten"][second] == 502


def test_real_layouts_period_with_its_code_in_brackets(read):
    labels = [f"{year}M{month:02} [{year}M{month:02}]" for year, month in MONTHS]
    assert read(table(("Country", *labels), ("Austria", *monthly().values()))) == {"Austria": monthly()}


@pytest.mark.parametrize("marked", ["2024 1)", "20241)", "2024.1)"])
def test_real_layouts_footnote_on_a_year(read, marked):
    years = {2023: "2023", 2024: marked}
    rows = [(label, *(figure(year, month) for month in range(1, 13))) for year, label in years.items()]
    assert list(read(table(("Jahr", *GERMAN.values()), *rows)).values()) == [monthly()]


@pytest.mark.parametrize("mark", ["-999", "-999.0", "-9999", "-999,9"])
def test_real_layouts_a_weather_services_mark_for_no_reading(read, mark):
    rows = [(f"2024-01-{day:02}", mark if day == 7 else day - 9) for day in range(1, 21)]
    [values] = read(table(("MESS_DATUM", "TMK"), *rows)).values()
    assert values == {date(2024, 1, day): day - 9 for day in range(1, 21) if day != 7}
