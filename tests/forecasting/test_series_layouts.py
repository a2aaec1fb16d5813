"""Layouts of published statistics. All figures here are made up."""

from datetime import date, timedelta

import openpyxl
import pytest
from babel.dates import get_month_names
from hypothesis import given
from hypothesis import strategies as st

from forecasting.series.reading import read_series
from resort.core.errors import ChoiceNeeded, Refusal
from resort.core.tables.options import Options

MONTHS = [(year, month) for year in (2023, 2024) for month in range(1, 13)]
ENGLISH = get_month_names("abbreviated", locale="en")
GERMAN = get_month_names("wide", locale="de_AT")
ITALIAN = get_month_names("wide", locale="it")
ROMAN = dict(enumerate(["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"], start=1))
LANGUAGES = "pl cs hr sl hu fi tr el ru uk nl sv ro lt is ca he ar hi th ja vi"


def figure(year, month, offset=0):
    return 300 + (year % 100) * 17 + month * month * 3 + offset


def monthly(offset=0):
    return {date(year, month, 1): figure(year, month, offset) for year, month in MONTHS}


def table(*rows, separator=";"):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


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


def by_month(year, offset=0):
    return [figure(year, month, offset) for month in range(1, 13)]


LAYOUTS = {
    "months down and years across, with totals and a change": (
        table(
            ["sep=", ""],
            ["Presenze turistiche"],
            ["Mese", 2023, 2024, "Var. %"],
            *([ITALIAN[m], figure(2023, m), figure(2024, m), "2,5"] for m in range(1, 13)),
            ["Totale", 99999, 99999, "1,5"],
            ["Fonte: inventata, 2025"],
        ),
        {"value": monthly()},
    ),
    "a grid with numbered months": (
        table(["Year", *range(1, 13), "Year"], *([y, *by_month(y), 9999] for y in (2024, 2023))),
        {"value": monthly()},
    ),
    "a grid with Roman months for two regions": (
        table(
            ["Region", "Rok", *ROMAN.values(), "Ogółem"],
            *(
                [name if y == 2023 else "", y, *by_month(y, offset), 9999]
                for name, offset in (("North", 0), ("South", 5))
                for y in (2023, 2024)
            ),
        ),
        {"North": monthly(), "South": monthly(5)},
    ),
    "two grids under their titles": (
        "".join(
            table([name], ["", *ENGLISH.values()], *([y, *by_month(y, offset)] for y in (2023, 2024)), [])
            for name, offset in (("Arrivals", 0), ("Nights", 5))
        ),
        {"Arrivals": monthly(), "Nights": monthly(5)},
    ),
    "years above months, and two measures under each": (
        table(
            ["", *(y if m == 1 and n == 0 else "" for y, m in MONTHS for n in (0, 1))],
            ["", *(GERMAN[m] if n == 0 else "" for _, m in MONTHS for n in (0, 1))],
            ["", *["Ankünfte", "Nächte"] * 24],
            ["Tirol", *(figure(y, m, n) for y, m in MONTHS for n in (0, 1))],
            ["Wien", *(figure(y, m, n + 5) for y, m in MONTHS for n in (0, 1))],
        ),
        {
            "Tirol: Ankünfte": monthly(),
            "Tirol: Nächte": monthly(1),
            "Wien: Ankünfte": monthly(5),
            "Wien: Nächte": monthly(6),
        },
    ),
    "a year's line above its months, in two languages": (
        table(
            ["MONAT / MESE", "Ankünfte"],
            *(
                row
                for y in (2023, 2024)
                for row in (
                    [y, 9999],
                    *([f"{GERMAN[m]} / {ITALIAN[m]}", figure(y, m)] for m in range(1, 13)),
                    ["Jänner - Dezember", 9999],
                )
            ),
        ),
        {"Ankünfte": monthly()},
    ),
    "the year once, sections, and groups of columns": (
        table(
            ["", "", "Inland", "", "Ausland", ""],
            ["", "", "Gäste", "Nächte", "Gäste", "Nächte"],
            ["", "", "Anzahl", "Anzahl", "Anzahl", "Anzahl"],
            *(
                row
                for name, offset in (("Nord", 0), ("Süd", 10))
                for row in (
                    [name],
                    *(
                        [y if m == 1 else "", GERMAN[m], *(figure(y, m, offset + n) for n in range(4))]
                        for y, m in MONTHS
                    ),
                )
            ),
        ),
        {
            f"{name}: {column}": monthly(offset + n)
            for name, offset in (("Nord", 0), ("Süd", 10))
            for n, column in enumerate(
                ("Inland, Gäste", "Inland, Nächte", "Ausland, Gäste", "Ausland, Nächte")
            )
        },
    ),
    "SDMX with codes, names and flags": (
        table(
            [
                "DATAFLOW",
                "LAST UPDATE",
                "geo",
                "Territory",
                "TIME_PERIOD",
                "OBS_VALUE",
                "OBS_FLAG",
                "UNIT_MULT",
            ],
            *(
                ["X(1.0)", "11/03/25 23:00:00", code, name, f"{y}-{m:02}", figure(y, m, n), "p" * (m > 9), 0]
                for n, (code, name) in enumerate((("AT", "Austria"), ("NA", "Namibia")))
                for y, m in MONTHS
            ),
            separator=",",
        ),
        {"Austria": monthly(), "Namibia": monthly(1)},
    ),
    "a flat file with numeric codes": (
        table(
            [
                "statistics_code",
                "time",
                "month_code",
                "month_label",
                "land_code",
                "land_label",
                "value",
                "value_q",
            ],
            *(
                [45412, y, f"MONAT{m:02}", GERMAN[m], code, name, figure(y, m, n), "e"]
                for y, m in MONTHS
                for n, (code, name) in enumerate((("08", "Nord"), ("09", "Süd")))
            ),
        ),
        {"Nord": monthly(), "Süd": monthly(1)},
    ),
    "years, quarters and months in one column, under facts about the series": (
        table(
            ["Title", "Visits"],
            ["Unit", "Thousands"],
            ["Release date", "14-03-2025"],
            *([y, 9999] for y in (2023, 2024)),
            *([f"{y} Q{q}", 9999] for y in (2023, 2024) for q in range(1, 5)),
            *([f"{y} {ENGLISH[m].upper()}", figure(y, m)] for y, m in MONTHS),
            separator=",",
        ),
        {"Visits": monthly()},
    ),
    "wide, with a column for each flag": (
        table(
            ["Last updated:", "12/03/2025 11:00"],
            [],
            ["TIME", *(cell for y, m in MONTHS for cell in (f"{y}-{m:02}", ""))],
            ["GEO (Labels)"],
            ["Austria", *(cell for y, m in MONTHS for cell in (figure(y, m), "p" * (m == 12)))],
            ["Malta", *[":", ""] * 24],
            [],
            ["Special value"],
            [":", "not available"],
        ),
        {"Austria": monthly()},
    ),
    "series whose names look like months": (
        table(
            ["id", "date", "value"],
            *([f"M{n}", f"{y}-{m:02}-01", figure(y, m, n)] for n in (1, 2, 3) for y, m in MONTHS),
        ),
        {f"M{n}": monthly(n) for n in (1, 2, 3)},
    ),
    "wide, with the names last": (
        table(
            [*(f"{y}-{m:02}" for y, m in MONTHS), "geo"],
            *([*(figure(y, m, n) for y, m in MONTHS), name] for n, name in enumerate(("AT", "IT"))),
        ),
        {"AT": monthly(), "IT": monthly(1)},
    ),
    "a measure and a period in each heading": (
        table(
            ["region", *(f"{name} {y}M{m:02}" for name in ("Guests", "Nights") for y, m in MONTHS)],
            *(
                [name, *(figure(y, m, offset + n) for n in (0, 1) for y, m in MONTHS)]
                for name, offset in (("01 North", 0), ("02 South", 5))
            ),
        ),
        {
            "01 North: Guests": monthly(),
            "01 North: Nights": monthly(1),
            "02 South: Guests": monthly(5),
            "02 South: Nights": monthly(6),
        },
    ),
    "a measure and a year in each heading": (
        table(
            ["Monat", "Gäste 2023", "Gäste 2024", "Veränderung 2024/2023"],
            *([GERMAN[m], figure(2023, m), figure(2024, m), "+2,5"] for m in range(1, 13)),
        ),
        {"Gäste": monthly()},
    ),
    "a bank's series under facts about it, with a column of flags": (
        table(
            ["", "BB.M.X", "BB.M.X_FLAGS"],
            ["", "Ein erfundener Kurs", ""],
            ["Dezimalstellen", 0, ""],
            ["Stand vom", "01.02.2025 10:00:00 Uhr", ""],
            *([f"{y}-{m:02}", figure(y, m), "Vorläufiger Wert" * (m == 12)] for y, m in MONTHS),
            ["2025-01", ".", "Kein Wert vorhanden"],
            ["", "Bemerkung: erfunden", ""],
        ),
        {"BB.M.X": monthly()},
    ),
    "newest first, with the figures under Total": (
        table(
            ["Zona", "Medida", "Periodo", "Total"],
            *(
                ["Total Nacional", name, f"{y}M{m:02}", figure(y, m, n)]
                for n, name in enumerate(("Viajeros", "Pernoctaciones"))
                for y, m in reversed(MONTHS)
            ),
        ),
        {"Viajeros: Total": monthly(), "Pernoctaciones: Total": monthly(1)},
    ),
    "year and month in figures, the month first, with codes": (
        table(
            ["MESE", "ANNO", "COD_PROV", "PROVINCIA", "ARRIVI", "PRESENZE"],
            *(
                [f"{m:02}", y, code, name, figure(y, m, n), figure(y, m, n + 1)]
                for n, code, name in ((0, "021", "Bolzano"), (5, "022", "Trento"))
                for y, m in MONTHS
            ),
        ),
        {
            "Bolzano: ARRIVI": monthly(),
            "Bolzano: PRESENZE": monthly(1),
            "Trento: ARRIVI": monthly(5),
            "Trento: PRESENZE": monthly(6),
        },
    ),
    "year and month in figures, without headings": (
        table(["", "", "N"], *([y, m, figure(y, m)] for y, m in MONTHS)),
        {"N": monthly()},
    ),
    "months with their quarters and year between them": (
        table(
            [
                "",
                "Jan",
                "Feb",
                "Mar",
                "Q1",
                "Apr",
                "May",
                "Jun",
                "Q2",
                "Jul",
                "Aug",
                "Sep",
                "Q3",
                "Oct",
                "Nov",
                "Dec",
                "Q4",
                "Annual",
            ],
            *(
                [
                    f"{y}{' (p)' * (y == 2024)}",
                    *(n for q in range(4) for n in (*by_month(y)[3 * q : 3 * q + 3], 9999)),
                    9999,
                ]
                for y in (2023, 2024)
            ),
            ["Average", *[400] * 17],
        ),
        {"value": monthly()},
    ),
    "a year and its measures in rows, months across": (
        table(
            ["", "", *GERMAN.values(), "Insgesamt"],
            *(
                [y if n == 0 else "", name, *by_month(y, n), 9999]
                for y in (2023, 2024)
                for n, name in enumerate(("Gäste", "Nächte"))
            ),
        ),
        {"Gäste": monthly(), "Nächte": monthly(1)},
    ),
    "a table for each year": (
        "".join(
            table([y], ["Markt", *GERMAN.values()], ["AT", *by_month(y)], ["DE", *by_month(y, 1)], [])
            for y in (2023, 2024)
        ),
        {"AT": monthly(), "DE": monthly(1)},
    ),
    "the period once for several rows": (
        table(
            ["Mois", "Marché", "Nuitées"],
            *(
                [f"{y}-{m:02}" * (n == 0), name, figure(y, m, n)]
                for y, m in MONTHS
                for n, name in enumerate("AB")
            ),
        ),
        {"A: Nuitées": monthly(), "B: Nuitées": monthly(1)},
    ),
    "a grid with its years last, written as fractions": (
        table([*ENGLISH.values(), "Year"], *([*by_month(y), f"{y}.0"] for y in (2023, 2024))),
        {"value": monthly()},
    ),
    "no headings at all": (table(*([f"{y}-{m:02}", figure(y, m)] for y, m in MONTHS)), {"value": monthly()}),
    "numbered stores": (
        table(
            ["store", "month", "sales"],
            *([n + 1, f"{y}-{m:02}", figure(y, m, n)] for n in (0, 1) for y, m in MONTHS),
        ),
        {"1: sales": monthly(), "2: sales": monthly(1)},
    ),
}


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
