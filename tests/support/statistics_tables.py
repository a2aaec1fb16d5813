"""Tables in the layouts of published statistics, with their right results. All figures are made up."""

from datetime import date

from babel.dates import get_month_names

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
