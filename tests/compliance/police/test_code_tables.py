from collections import defaultdict
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from compliance.models.police import PoliceCode
from compliance.police.codes import PoliceCodes, missing_tables, search_towns
from compliance.police.town_names import other_names
from compliance.police.towns import NoTown
from reservations.occupants.person import STATELESS
from resort_core.countries import country_names
from resort_core.table_exports import download
from tests.support.occupants import in_country
from tests.support.police import load_real_tables, load_small_tables

HEAD = "Codice,Descrizione,Provincia,DataFineVal\r\n"
TOWNS = HEAD + "800000001,POLA,PL,15/09/1947 00:00:00\r\n800000002,NAPOLI,NA,\r\n"
STATES = HEAD + "900000001,GERMANIA,ES,\r\n"


@pytest.fixture
def upload(as_role):
    in_country("IT")

    def send(*contents, role="manager"):
        files = [
            SimpleUploadedFile(f"file{place}.csv", each if isinstance(each, bytes) else each.encode())
            for place, each in enumerate(contents)
        ]
        return as_role(role).post(reverse("police_tables"), {"files": files}, follow=True)

    return send


def rows():
    return list(PoliceCode.objects.order_by("code").values_list("table", "name", "province", "ended_on"))


def test_towns_in_the_real_table(hotel):
    load_real_tables()
    cases = [
        ("Andria (BT)", None, "Andria (BT)"),
        ("Andria (BT)", date(1975, 6, 20), "Andria (BA)"),
        ("andria", date(2009, 7, 27), "Andria (BT)"),
        ("Andria (ba)", None, "Andria (BT)"),
        ("Andria (RM)", None, NoTown.UNKNOWN),
        ("Bozen", None, "Bolzano (BZ)"),
        ("bolzano", date(1950, 1, 1), "Bolzano (BZ)"),
        ("BOLZANO/BOZEN", None, "Bolzano (BZ)"),
        ("Muehlbach", None, "Rio Di Pusteria (BZ)"),
        ("Sankt Ulrich in Gröden", None, "Ortisei (BZ)"),
        ("Kaltern an der Weinstraße", None, "Caldaro Sulla Strada Del Vino (BZ)"),
        ("S. Candido", None, "San Candido (BZ)"),
        ("Forlì", None, "Forli' (FC)"),
        ("Forlì", date(1980, 1, 1), "Forli' (FO)"),
        ("Sant’Agata Feltria", date(2000, 1, 1), "Sant'Agata Feltria (PU)"),
        ("Sant'Agata", None, NoTown.UNKNOWN),
        ("Castro", None, NoTown.AMBIGUOUS),
        ("Castro, LE", None, "Castro (LE)"),
        ("Vezzano", date(1970, 1, 1), NoTown.AMBIGUOUS),
        ("Pola", date(1940, 1, 1), "Pola (PL)"),
        ("Pola", None, NoTown.ENDED),
        ("", None, NoTown.UNKNOWN),
    ]
    codes = PoliceCodes()
    for text, day, expected in cases:
        found = codes.town_or_why_not(text, on=day)
        assert getattr(found, "label", found) == expected, text

    current = list(PoliceCode.objects.filter(table="towns", ended_on=None))
    codes = PoliceCodes(town.label for town in current)
    assert [town for town in current if codes.town(town.label) != town] == []
    assert set(other_names().values()) <= {town.key for town in current}
    without_other_name = {town.name for town in current if town.province == "BZ"} - {
        town.name for town in current if town.key in set(other_names().values())
    }
    assert without_other_name == {"GAIS", "LANA", "PLAUS"}

    assert search_towns("andria")[:2] == ["Andria (BT)", "Andria (BA)"]
    assert "Andria (BA)" not in search_towns("andria (", with_ended=False)
    assert search_towns("Bruneck") == ["Brunico (BZ)"]
    assert search_towns("sant'agata")[0] == "Sant'Agata Bolognese (BO)"
    assert search_towns("%") == []


def test_every_current_state_is_reached_by_its_own_country(hotel):
    load_real_tables()
    codes = PoliceCodes()
    countries = defaultdict(set)
    for country in [*country_names(), STATELESS]:
        countries[getattr(codes.state(country), "name", None)].add(country)
    assert countries.pop(None) == {"AQ"}
    current = PoliceCode.objects.filter(table="states", ended_on=None)
    assert set(countries) == {state.name for state in current}
    # Only a state's own territories share its code.
    assert {name: " ".join(sorted(each)) for name, each in countries.items() if len(each) > 1} == {
        "AUSTRALIA": "AU HM",
        "FINLANDIA": "AX FI",
        "FRANCIA": "BL CP FR MF TF",
        "GUERNSEY": "CQ GG",
        "NORVEGIA": "BV NO SJ",
        "NUOVA ZELANDA": "CK NU NZ",
        "PAESI BASSI": "AW BQ CW NL SX",
        "REGNO UNITO": "DG GB GI IO JE",
        "SANT ELENA": "AC SH TA",
        "SPAGNA": "EA ES IC",
        "STATI UNITI D'AMERICA": "MP UM US",
    }
    easily_confused = {
        "CG": "CONGO",
        "CD": "REPUBBLICA DEMOCRATICA DEL CONGO",
        "DM": "DOMINICA",
        "DO": "REPUBBLICA DOMINICANA",
        "GY": "GUYANA",
        "GF": "GUAYANA FRANCESE",
        "KR": "COREA DEL SUD",
        "MK": "MACEDONIA DEL NORD",
        "SK": "REPUBBLICA SLOVACCA",
        "SI": "SLOVENIA",
        "SZ": "SWAZILAND",
        "VI": "ISOLE VERGINI",
        "WS": "SAMOA",
    }
    assert {country: codes.state(country).name for country in easily_confused} == easily_confused
    assert codes.document("passport").name == "PASSAPORTO ORDINARIO"
    assert codes.document("other", "patna").name == "PATENTE NAUTICA"
    assert codes.document("other") is None


@pytest.mark.parametrize(
    "towns",
    [
        TOWNS,
        "\ufeffComuni\n\n" + TOWNS.replace(",", ";").replace(" 00:00:00", "").lower() + ";;;\n",
        TOWNS.replace("15/09/1947 00:00:00", "9/15/47 0:00").replace("800000002", "800000002.0"),
        download(
            "",
            "xlsx",
            HEAD.strip().split(","),
            [[800000001, "POLA", "PL", date(1947, 9, 15)], [800000002, "NAPOLI", "NA"]],
        ).content,
    ],
    ids=["as downloaded", "semicolons and a title", "short American dates", "workbook"],
)
def test_files_are_known_by_their_content_and_loading_again_replaces_them(upload, towns):
    for _ in range(2):
        assert "Towns (comuni), 2 rows" in upload(STATES, towns).text
    assert rows() == [
        ("towns", "POLA", "PL", date(1947, 9, 15)),
        ("towns", "NAPOLI", "NA", None),
        ("states", "GERMANIA", "ES", None),
    ]
    assert missing_tables() == ["documents"]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("name,price\nx,1", "No column was found for codice"),
        (TOWNS + "8E+08,ROMA,RM,", "Row 4, with the code “8E+08”"),
        (TOWNS + "800000003,ROMA,RM,soon", "Row 4: “soon” is not a date"),
        (TOWNS + "800000003,,RM,", "Row 4"),
        ("Codice,Descrizione,Provincia\n800000003,ROMA,RM", "DataFineVal is missing"),
        (TOWNS, "has 2 rows, and the loaded table has 7"),
        (HEAD + "900000001,GERMANIA,ES,", "Two files hold States"),
        (TOWNS + "800000003,ROMA,RM,\n" * 30_000, "over 30,000 rows"),
    ],
    ids=lambda text: text[-20:],
)
def test_one_bad_file_leaves_every_table_as_it_was(upload, bad, cause):
    load_small_tables()
    before = rows()
    assert cause in upload(STATES + "900000009,FRANCIA,ES,", bad).text
    assert rows() == before


def test_the_desk_searches_and_only_a_manager_loads(upload, as_role):
    assert upload(TOWNS, role="front_desk").status_code == 403
    load_small_tables()
    desk = as_role("front_desk")
    assert "800000003" in desk.get(reverse("police_tables"), {"find": "bozen"}).text
    assert "Germania" in desk.get(reverse("police_tables"), {"find": "900000001"}).text
    assert desk.get(reverse("police_towns"), {"q": "andr", "current": ""}).json() == {
        "towns": ["Andria (BT)"]
    }
    in_country("AT")
    assert desk.get(reverse("police_tables")).status_code == 404
