import subprocess
import sys
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compliance.police import alloggiati
from compliance.police.line_up import LineUp
from compliance.police.reports import file_content, make_file
from reservations.groups.blocks import reservation_in
from reservations.occupants.person import Document
from resort_core.refusals import Refusal
from tests.support.desk import hold_block, sell, stay_request
from tests.support.files import public_format
from tests.support.occupants import ADA, BEN, CLARA, in_country
from tests.support.police import DARIO, arrive, heads_of, lines_of, load_real_tables

EMIL = replace(CLARA, given_names="Emil", sex="M", born_on=date(2019, 3, 5))


def remarks(hotel):
    rows = LineUp(hotel).incomplete_rows
    return [" ".join(map(str, person.remarks)) for row in rows for person in row.people]


def test_police_family_records(rates, tmp_path):
    in_country("IT")
    load_real_tables()
    arrive(replace(ADA, surname="Müller-Weiß"), BEN, CLARA, EMIL)
    arrive(DARIO, nights=1, adults=1)
    batch = make_file(user=None)

    lines = lines_of(batch)
    assert [len(line) for line in lines] == [168] * 5
    assert lines[0] == (
        f"1710/06/202503{'MUELLER WEISS':50}{'ADA':30}209/03/1984{'':11}100000216100000216"
        f"PASOR{'C01X00T47':20}100000216"
    )
    assert [line[:2] + line[134:] for line in lines[1:4]] == ["19" + " " * 34] * 3
    surname = "D'ESEMPIO"
    assert lines[4] == (
        f"1610/06/202501{surname:50}{'NICCOLO DARIO':30}120/06/1975416072005BA100000100100000100"
        f"IDELE{'CA00000AA':20}404021008"
    )

    def validated(content):
        (tmp_path / "file.txt").write_bytes(content)
        command = [sys.executable, public_format("alloggiati/validate.py"), tmp_path / "file.txt"]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    assert validated(file_content(batch)).returncode == 0
    assert "line 1: follows its head" in validated(alloggiati.file_of(lines[1:])).stdout


@given(st.text(max_size=100), st.text(max_size=100), st.text(max_size=30))
def test_whatever_is_typed_a_line_keeps_its_columns(surname, given_names, number):
    record = alloggiati.Record(
        guest_type="16",
        arrival=date(2025, 6, 10),
        days=3,
        surname=surname,
        given_names=given_names,
        is_male=True,
        born_on=date(1980, 1, 1),
        birth_town="",
        birth_province="",
        birth_state="900000001",
        citizenship="900000001",
        document_kind="PASOR",
        document_number=number,
        issued_in="900000002",
    )
    line = alloggiati.file_of([alloggiati.line_of(record)]).decode()
    assert line.isprintable()
    assert (len(line), line[94:105], line[159:]) == (168, "101/01/1980", "900000002")


def test_what_keeps_somebody_out_is_named(italy):
    cases = {
        replace(ADA, surname="Иванова"): "Type the surname in Latin letters, as the document has it.",
        replace(ADA, sex="X"): "The police's file has only male and female.",
        replace(ADA, born_on=None, citizenship=""): "Missing: date of birth, citizenship.",
        replace(ADA, citizenship="FR"): "The citizenship, “France”, is not in the police's tables.",
        replace(ADA, document=replace(ADA.document, number="A1" * 11)): (
            "The document number has over 20 letters and digits."
        ),
        replace(ADA, document=replace(ADA.document, kind="other", police_kind="PATNA")): (
            "The kind of document, “PATNA”, is not in the police's tables."
        ),
        replace(DARIO, birth_place="Castro"): (
            "The town of birth, “Castro”, is the name of several towns: add the province."
        ),
        replace(DARIO, document=replace(DARIO.document, issued_in="")): "Missing: place of issue.",
        BEN: "Missing: a document.",
    }
    for person in cases:
        arrive(person, adults=1)
    assert remarks(italy) == list(cases.values())
    with pytest.raises(Refusal, match="nobody to report"):
        make_file(user=None)


def test_a_long_name_is_cut_and_the_list_says_so(italy):
    arrive(replace(ADA, given_names="Łucja Anna Maria Đurđica Françoise", country="", town=""), adults=1)
    [row] = LineUp(italy).ready_rows
    assert str(row.people[0].remarks[0]) == "The file cuts the given names after 30 letters."
    assert heads_of(make_file(user=None)) == ["16 10/06 03 LUCJA ANNA MARIA DURDICA FRANC"]


def test_whoever_has_the_document_leads_and_the_others_wait_for_them(italy):
    arrive(BEN, ADA)
    arrive(BEN, replace(ADA, sex=""))
    assert remarks(italy) == ["Waits for Ada Example.", "Missing: sex."]
    assert heads_of(make_file(user=None)) == ["17 10/06 03 ADA", "19 10/06 03 BENEDIKT"]


def test_a_room_without_a_document_follows_the_head_of_its_booking(italy):
    children, parents = sell(stay_request(0, 2), stay_request(0, 3))
    arrive(CLARA, EMIL, stay=children)
    arrive(ADA, BEN, stay=parents)
    with pytest.raises(Refusal, match="Clara Example has no document"):
        make_file(user=None, occupant_ids=list(children.occupants.values_list("pk", flat=True)))
    assert heads_of(make_file(user=None)) == [
        "17 10/06 03 ADA",
        "19 10/06 03 BENEDIKT",
        "19 10/06 02 CLARA",
        "19 10/06 02 EMIL",
    ]

    block = hold_block(2, arrival=0, release=1)
    for person in (DARIO, replace(ADA, document=Document())):
        arrive(person, stay=sell(stay_request(0, 2, adults=1), reservation=reservation_in(block)))
    assert heads_of(make_file(user=None)) == ["18 10/06 02 NICCOLO DARIO", "20 10/06 02 ADA"]


def test_a_full_file_leaves_whole_parties_for_the_next(italy, monkeypatch):
    monkeypatch.setattr(alloggiati, "MOST_LINES", 3)
    arrive(ADA, BEN)
    arrive(DARIO, CLARA)
    assert [line[:2] for _ in range(2) for line in lines_of(make_file(user=None))] == ["17", "19"] * 2
