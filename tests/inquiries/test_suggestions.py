"""The texts are model-written examples, not guests' mail."""

from datetime import date, timedelta

import pytest
from babel.dates import format_date
from hypothesis import given
from hypothesis import strategies as st

from inquiries.intake.party_board_and_phone import suggest
from reservations.child_ages import format_ages
from tests.support.files import TODAY

EXAMPLES = """
We would like a room from 12 to 19 July for two adults and our kids aged 4 and 9. | 2025-07-12 7 2 4, 9
Hello, July 12-19, 2 adults, 1 child (6 years old) | 2025-07-12 7 2 6
My wife and I arrive on the 3rd of August for five nights. | 2025-08-03 5 2
Family of four, children 7 and 12 years, Dec 28 to Jan 4 | 2025-12-28 7 2 7, 12
Check-in 07/25/2025, check-out 08/01/2025, 3 adults | 2025-07-25 7 3
2026-02-07 until 2026-02-14, 2 adults and 2 children | 2026-02-07 7 2 ?, ?
We came 3 years ago. Two weeks from 1 September, 2 adults and a baby of 8 months. | 2025-09-01 14 2 0
Wir möchten vom 12. bis 19. Juli kommen, 2 Erwachsene und 2 Kinder (4 und 9 Jahre). | 2025-07-12 7 2 4, 9
Anreise: 02.08.2025 Abreise: 09.08.2025 Erwachsene: 2 Kinder: 1 Alter: 5 | 2025-08-02 7 2 5
Zimmer für meine Frau und mich, 28.12.-3.1., Tel. 0171 23 45 67 | 2025-12-28 6 2
Eine Woche ab 14. März, zwei Personen, Ankunft gegen 18.30 Uhr | 2026-03-14 7 2
Einzelzimmer vom 30. Juni bis 2. Juli | 2025-06-30 2 1
Buongiorno, vorrei una camera dal 9 al 16 agosto per 2 adulti e un bambino di 3 anni. | 2025-08-09 7 2 3
Siamo in 4, due bambini di 6 e 10 anni, dal 26/12 al 2/1 | 2025-12-26 7 2 6, 10
Dal 1° all'8 settembre, io e mia moglie | 2025-09-01 7 2
Arrivo sabato 5 luglio, tre notti, due adulti | 2025-07-05 3 2
Anfrage vom 10.06.2025. Anreise: 12.07.2025 Abreise: 19.07.2025 | 2025-07-12 7 None
Gesendet: Dienstag, 10. Juni 2025 Betreff: Zimmer vom 12. bis 19. Juli | 2025-07-12 7 None
Arrival: 10 June. Departure: 12 June | 2025-06-10 2 None
Our children aged 5 and 8, 12-19 July | 2025-07-12 7 None 5, 8
1 Kind 2,5 Jahre | None None None 2
Un bimbo di 2 anni e 6 mesi | None None None 2
Ein Kind (6) und unser Hund (4 Jahre) | None None None 6
Zum 10-jährigen Hochzeitstag, 2 Erwachsene | None None 2
Is there a kids club? | None None None
Adults 2 Children 0 | None None 2
Kinder 5 und 8 | None None None 5, 8
12/19 luglio | 2025-07-12 7 None
Fr. 11. - So. 13. Juli | 2025-07-11 2 None
Fri 11 - Sun 13 July | 2025-07-11 2 None
vom 3.8 bis 10.8 | 2025-08-03 7 None
Do you have anything in summer? Born 3 May 1980, 4.6.1981 and 5/7/1982. | None None None
"""


@pytest.mark.parametrize("example", EXAMPLES.strip().splitlines())
def test_dates_party_and_ages_are_read(example):
    text, expected = example.split(" | ")
    found = suggest(text, TODAY, "PT")
    nights = found.departure and (found.departure - found.arrival).days
    assert f"{found.arrival} {nights} {found.adults} {format_ages(found.children_ages)}".strip() == expected


@given(
    st.dates(TODAY, date(2026, 5, 1)),
    st.integers(1, 30),
    st.sampled_from([("en_GB", "from {} to {}"), ("de", "vom {} bis {}"), ("it", "dal {} al {}")]),
    st.sampled_from(["short", "medium", "long", "full"]),
)
def test_any_stay_in_a_usual_spelling_is_read_back(arrival, nights, words, length):
    days = arrival, arrival + timedelta(nights)
    found = suggest(words[1].format(*(format_date(day, length, words[0]) for day in days)), TODAY, "PT")
    assert (found.arrival, found.departure) == days


@given(
    st.lists(st.sampled_from(["31", "0", "99", ".", "/", "-", " ", "feb", "kids", "years", "2026", "٣", "a"]))
)
def test_no_text_gives_an_impossible_stay(parts):
    found = suggest("".join(parts), TODAY, "PT")
    assert not found.departure or TODAY <= found.arrival < found.departure


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Do you allow dogs?", "en"),
        ("Können wir spät anreisen?", "de"),
        ("Richiesta. Matrimoniale in mezza pensione ad agosto. Saluti, Hans Müller", "it"),
        ("Goedemiddag, wij zoeken een kamer voor twee personen van 12 tot 19 juli.", ""),
        ("Hola, buscamos una habitación para dos personas en julio.", ""),
        ("12.07.2025 - 19.07.2025", ""),
        ("", ""),
    ],
)
def test_a_language_is_named_only_if_it_is_one_of_resorts(text, language):
    assert suggest(text, TODAY, "PT").language == language


@pytest.mark.parametrize(
    ("text", "phone"),
    [
        ("Tel. 0171 23 45 67, 2 Erwachsene", "0171 23 45 67"),
        ("Tel: 0471/123456", "0471/123456"),
        ("Mobile +1 (415) 555-0123 from 12 July", "+1 (415) 555-0123"),
        ("Cellulare 0039 333 1234567", "0039 333 1234567"),
        ("Phone me before 02.08.2025", ""),
        ("Anreise 02.08.2025", ""),
    ],
)
@pytest.mark.parametrize("country", ["IT", "AT", "DE"])
def test_only_what_is_called_a_phone_number_is_taken_for_one(text, phone, country):
    assert suggest(text, TODAY, country).phone == phone


@pytest.mark.parametrize("phone", ["01512 3456789", "0664 1234567", "+41 21 234 56 78"])
@pytest.mark.parametrize("country", ["IT", "DE", "CH", "PT"])
def test_a_foreign_number_is_taken_whatever_the_next_line_begins_with(phone, country):
    found = suggest(f"Tel:\n\n{phone}\n12.07.2025 - 19.07.2025\nHandy {phone}\n3 Erwachsene", TODAY, country)
    assert (found.phone, str(found.arrival), found.adults) == (phone, "2025-07-12", 3)
