from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reservations.occupants.birth_dates import read_past_date
from reservations.occupants.mrz import LinesMissing, read_mrz
from reservations.occupants.person import Document, Person
from reservations.occupants.scanned_person import as_typed_before, place_in_party
from resort_core.refusals import Refusal
from tests.support.occupants import ADA, BEN, passport_lines

TODAY = date(2025, 6, 10)
# The specimens of ICAO Doc 9303.
TD3 = ["P<UTOERIKSSON<<ANNA<MARIA<<<<<<<<<<<<<<<<<<<", "L898902C36UTO7408122F1204159ZE184226B<<<<<10"]
TD2 = ["I<UTOERIKSSON<<ANNA<MARIA<<<<<<<<<<<", "D231458907UTO7408122F1204159<<<<<<<6"]
TD1 = ["I<UTOD231458907<<<<<<<<<<<<<<<", "7408122F1204159UTO<<<<<<<<<<<6", "ERIKSSON<<ANNA<MARIA<<<<<<<<<<"]
ANNA = Person(surname="Eriksson", given_names="Anna Maria", sex="F", born_on=date(1974, 8, 12))


@pytest.mark.parametrize(
    ("lines", "kind", "number"),
    [
        (TD3, "passport", "L898902C3"),
        (TD2, "identity_card", "D23145890"),
        (TD1, "identity_card", "D23145890"),
    ],
)
def test_each_size_is_read_joined_apart_and_typed_without_fillers(lines, kind, number):
    typed = "\n".join(line.rstrip("<").lower() for line in lines)
    for text in ("".join(lines), "\r\n".join(lines) + "\r\n", typed):
        scan = read_mrz(text, TODAY)
        assert scan == (replace(ANNA, document=Document(kind=kind, number=number)), date(2012, 4, 15))


def test_a_long_number_goes_on_in_the_optional_data():
    text = "I<UTOD23145890<7349<<<<<<<<<<<\n3407127M9507122UTO<<<<<<<<<<<2\nSTEVENSON<<PETER<JOHN"
    person = read_mrz(text, TODAY).person
    assert (person.document.number, person.born_on) == ("D23145890734", date(1934, 7, 12))


def test_germany_has_one_letter_and_italys_card_begins_with_c():
    german = read_mrz(passport_lines(ADA), TODAY).person
    assert (german.citizenship, german.document) == ("DE", ADA.document)
    card = "C<ITACA00000AA4<<<<<<<<<<<<<<<6412308F2212304ITA<<<<<<<<<<<0ROSSI<<BIANCA<<<<<<<<<<<<<<<<<"
    document = Document(kind="identity_card", number="CA00000AA", issuing_country="IT")
    assert read_mrz(card, TODAY).person.document == document


def test_a_passports_lower_line_gives_all_but_the_name():
    person = read_mrz(passport_lines(ADA).split()[1], TODAY).person
    assert (person.name, person.born_on, person.document) == ("", ADA.born_on, ADA.document)


@pytest.mark.parametrize("lines", [TD3[:1], TD2[:1], TD1[:1], TD1[:2]])
def test_a_scanners_enter_after_a_line_is_no_mistake(lines):
    with pytest.raises(LinesMissing):
        read_mrz("\n".join(lines) + "\n", TODAY)


@given(st.sampled_from([*range(10), *range(13, 20), *range(21, 35), 42, 43]), st.integers(1, 9))
def test_any_one_wrong_digit_is_noticed(place, step):
    wrong = str((int(TD3[1][place], 36) + step) % 10)
    with pytest.raises(Refusal, match="check digit"):
        read_mrz(TD3[0] + TD3[1][:place] + wrong + TD3[1][place + 1 :], TODAY)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("".join(TD3).replace("<", ";"), "mrz_character"),
        ("".join(TD3)[:-1], "mrz_length"),
        ("P" * 5000, "mrz_length"),
        ("V" + "".join(TD3)[1:], "mrz_of_other_kind"),
        ("".join(TD3).replace("SSON", "SS0N"), "mrz_digit_in_name"),
    ],
)
def test_what_is_wrong_is_named(text, code):
    with pytest.raises(Refusal) as refused:
        read_mrz(text, TODAY)
    assert refused.value.code == code


@given(st.dates(date(1925, 6, 11), TODAY))
def test_a_birth_in_the_last_hundred_years_is_read_in_every_spelling(day):
    assert read_mrz(passport_lines(replace(ADA, born_on=day)), TODAY).person.born_on == day
    for spelling in (
        "%d%m%y",
        "%d%m%Y",
        "%-d.%-m.%y",
        "%d/%m/%Y",
        "%-d-%-m-%y",
        "%d %m %y",
        "%F",
        "%d %b %y",
    ):
        assert read_past_date(f"{day:{spelling}}", TODAY) == day


@pytest.mark.parametrize("text", ["90384", "310284", "1.2", "9.13.84", "yesterday", "0903984"])
def test_what_is_no_date_is_not_guessed(text):
    assert read_past_date(text, TODAY) is None


def test_a_scan_finds_its_row_and_keeps_the_umlauts():
    rows = [Person(surname="Müller", given_names="Jürgen"), Person(surname="Müller")]
    father = replace(BEN, surname="Mueller", given_names="Juergen")
    son = replace(father, born_on=date(2010, 1, 1))
    wife = replace(ADA, surname="Mueller")
    assert [place_in_party(person, rows) for person in (father, wife)] == [0, 1]
    assert as_typed_before(wife, rows[1]).name == "Ada Müller"
    filled = [as_typed_before(father, rows[0]), wife]
    assert [place_in_party(person, filled) for person in (father, son)] == [0, 2]
