"""Further made-up layouts of the kinds that real exports have."""

import pytest

from reservations.models import Reservation, Stay
from resort_core.refusals import ChoiceNeeded, Refusal
from tests.support.desk import sell, stay_request
from tests.support.files import import_file, stay
from tests.support.import_page import ImportPage

DATES = "2025-07-01;2025-07-03"
BOOKING_COM = "Book number;Guest name(s);Check-in;Check-out;Status;Rooms;Price\n"


@pytest.fixture
def bring_in(hotel, tmp_path):
    def bring_in(text, **options):
        (path := tmp_path / "export.csv").write_text(text)
        return import_file(path, **options)

    return bring_in


def stays():
    found = Stay.objects.order_by("reservation__reference")
    return [f"{each.reservation.reference} {each.status} {each.value:.0f}" for each in found]


@pytest.mark.parametrize(
    ("headings", "words"),
    [
        ("Buchungsnr.;Anreise;Abreise;Buchungsstatus;Gesamtpreis (EUR)", ("Bestätigt", "Storniert")),
        ("N. prenotazione;Data arrivo;Data partenza;Stato;Totale €", ("Confermato", "Cancellato")),
        ("N° de réservation;Arrivée;Départ;État;Montant total", ("Confirmé", "Annulé")),
        ("Localizador;Llegada;Salida;Estado;Importe", ("Confirmada", "Anulada")),
        ("Boekingsnummer;Aankomst;Vertrek;Status;Bedrag in EUR", ("Bevestigd", "Geannuleerd")),
    ],
)
def test_headings_and_statuses_in_other_languages(bring_in, headings, words):
    bring_in(f"{headings}\nA;{DATES};{words[0]};200,00\nB;{DATES};{words[1]};90,00\n")
    assert stays() == ["A confirmed 200", "B cancelled 0"]


@pytest.mark.parametrize(
    ("heading", "values", "column"),
    [
        ("Tila", ("Vahvistettu", "Peruttu"), "status"),
        ("Zustand", ("fix", "Stornierung"), "status"),
        ("Storniert", ("nein", "ja"), "status"),
        ("Whg.", ("EUR", "CHF"), "currency"),
        ("Pénznem", ("HUF", "HUF"), "currency"),
        ("Art", ("Buchung", "Sperre"), "row_type"),
        ("Preis", ("90", "80"), "total_price"),
        ("Anzahlung", ("50", "0"), "deposit_paid"),
    ],
)
def test_a_column_that_would_change_the_result_is_asked_about(bring_in, heading, values, column):
    text = f"reference;arrival;departure;{heading}\nA;{DATES};{values[0]}\nB;{DATES};{values[1]}\n"
    with pytest.raises(ChoiceNeeded) as question:
        bring_in(text)
    assert question.value.suggested == {column: heading}
    assert bring_in(text, columns={column: ""}).added == 2


def test_the_page_suggests_the_column_and_then_asks_what_its_values_mean(as_role):
    page = ImportPage(as_role("manager"))
    told = page.upload(f"reference;arrival;departure;Tila\nA;{DATES};Vahvistettu\nB;{DATES};Peruttu\n")
    assert "“Tila” may hold it" in told
    assert "“Vahvistettu” is not one of" in page.press("check")
    page.press("check", value_status_0="confirmed")
    page.press("publish")
    assert stays() == ["A confirmed 0", "B cancelled 0"]


@pytest.mark.parametrize(
    "text",
    [
        f"reference;arrival;departure;Total\nA;{DATES};CHF 90.00\n",
        f"reference;arrival;departure;Total\nA;{DATES};£90.00\n",
        f"reference;arrival;departure;Total (CHF)\nA;{DATES};90.00\n",
        f"reference;arrival;departure;Amount $\nA;{DATES};90.00\n",
        f"reference;arrival;departure;Importo;Valuta\nA;{DATES};90.00;usd\n",
    ],
)
def test_a_foreign_amount_never_counts_as_the_propertys_own(bring_in, text):
    with pytest.raises(Refusal, match="property's currency, EUR"):
        bring_in(text)


def test_the_propertys_own_currency_in_any_spelling(bring_in):
    rows = [f"{n};{DATES};90;{sign}\n" for n, sign in enumerate(["EUR", "€", "Euro", "EUR (€)", ""])]
    assert bring_in("reference;arrival;departure;total;currency\n" + "".join(rows)).added == 5


def test_what_is_paid_is_preferred_to_the_deposit_that_is_due(bring_in):
    bring_in(f"reference;arrival;departure;Betrag;Anzahlung;Bezahlt\nA;{DATES};300;90;40\n")
    assert Reservation.objects.get().deposit_paid == 40
    assert bring_in(f"reference;arrival;departure;Betrag;Bezahlt\nB;{DATES};300;ja\n").added == 1


@pytest.mark.parametrize(
    ("meaning", "expected"),
    [
        ("rooms", ["A confirmed 200", "A/2 confirmed 100"]),
        ("parts", ["A confirmed 300"]),
        ("once", ["A confirmed 200"]),
    ],
)
def test_repeated_codes_that_the_file_does_not_explain_are_asked_about(as_role, meaning, expected):
    page = ImportPage(as_role("manager"))
    assert "“A” is in rows 2 and 3" in page.upload(
        f"reference;arrival;departure;total\nA;{DATES};200\nA;{DATES};100\n"
    )
    page.press("check", repeats=meaning)
    page.press("publish")
    assert stays() == expected


def test_a_row_for_each_guest_is_no_row_for_each_room(bring_in):
    rows = [("Ada", 101), ("Bo", 101), ("Cy", 102)]
    text = "reference;arrival;departure;guest;room;total\n"
    text += "".join(f"A;{DATES};{name};{room};200\n" for name, room in rows)
    with pytest.raises(ChoiceNeeded, match="rows 2 and 3"):
        bring_in(text)
    bring_in(text, repeats="once")
    assert stays() == ["A confirmed 200", "A/2 confirmed 200"]


def test_a_bookings_rooms_in_another_order_are_the_same_rooms(load):
    rooms = [stay("A", 5, adults=1), stay("A", 5, adults=2), stay("A", 5, 3, room_type="STE")]
    load(rooms)
    assert load(rooms[::-1]).unchanged == 3
    report = load([rooms[2] | {"nightly_rate": "90"}, rooms[0]])
    assert (report.changed, report.unchanged) == (1, 1)
    assert report.conflicts.lines == ["A/2: its booking no longer has this room. Cancel it at the desk."]


def test_rows_that_are_no_stays_are_left_out_and_reported(bring_in):
    report = bring_in(
        "reference;arrival;departure;status;total\n"
        f"A;{DATES};ok;200\nB;{DATES};Gesperrt;\nC;{DATES};Angebot;150\n;;;;350\n"
    )
    assert stays() == ["A confirmed 200"]
    assert "Rows of another kind, left out: 3 (row 3, row 4, row 5)" in report.notice_lines


def test_airbnbs_earnings_in_german_with_an_adjustment(bring_in):
    bring_in(
        "Typ;Bestätigungscode;Startdatum;Enddatum;Gast;Inserat;Währung;Betrag;Ausgezahlt\n"
        "Payout;;;;;;EUR;;180,00\n"
        f"Anpassung;HM1;{DATES};Ada;Suite;EUR;-20,00;\n"
        f"Buchung;HM1;{DATES};Ada;Suite;EUR;200,00;\n"
        f"Anpassung;HM2;{DATES};Bo;Suite;EUR;-5,00;\n"
    )
    assert stays() == ["HM1 confirmed 180"]
    assert Reservation.objects.get().deposit_paid == 0


def test_a_hotels_own_list_is_not_taken_for_booking_coms(bring_in):
    text = f"Buchungsnummer;Name;Vorname;Anreise;Abreise;Zimmer;Preis\n7;Example;Ada;{DATES};101;200\n"
    bring_in(text, columns={"total_price": "Preis"})
    found = Stay.objects.get()
    assert (found.room.number, found.reservation.channel, found.title) == ("101", "", "Ada Example")


@pytest.mark.parametrize(
    ("cells", "adults", "ages"),
    [
        ("4;;2;4 Jahre, 11 Jahre", 2, (4, 11)),
        ("4;;2;", 2, (-1, -1)),
        (";2;;<1 / 7", 2, (0, 7)),
        (";2;2;18 Monate", 2, (1, -1)),
    ],
)
def test_persons_and_childrens_ages(bring_in, cells, adults, ages):
    text = f"reference;arrival;departure;Personen;Erwachsene;Kinder;Alter der Kinder\nA;{DATES};{cells}\n"
    bring_in(text)
    assert (Stay.objects.get().adults, Stay.objects.get().ages) == (adults, ages)
    assert bring_in(text).unchanged == 1


def test_ages_last_until_a_later_file_counts_other_children(load):
    load([stay("1", 5, children_ages="1, 6")])
    assert load([stay("1", 5, children=2)]).unchanged == 1
    load([stay("1", 5, children=3, babies=0)])
    assert Stay.objects.get().ages == (-1, -1, -1)


def test_mews_children_are_not_adults(bring_in):
    bring_in(f"Number;Arrival;Departure;Person count;Children;Requested category\n7;{DATES};3;1;Suite\n")
    assert (Stay.objects.get().adults, Stay.objects.get().children) == (2, 1)


def test_cloudbeds_dates_are_not_guessed(bring_in):
    with pytest.raises(ChoiceNeeded, match="both day-first and month-first"):
        bring_in(
            "Reservation Number;Check in Date;Check out Date;Accommodation Total\n"
            "7;07/01/2025;07/03/2025;90\n"
        )


def test_a_portals_booking_of_two_rooms_is_the_old_systems_two_rows(bring_in):
    bring_in(f"{BOOKING_COM}4182736450;Ada Example;{DATES};ok;2;400\n")
    report = bring_in(
        "Codice prenotazione;Codice OTA;Arrivo;Partenza;Stato;Adulti\n"
        f"P1;4182736450;{DATES};Confermata;2\nP1;4182736450;{DATES};Annullata;1\n"
    )
    assert (report.added, report.twins.count, Stay.objects.count()) == (0, 2, 2)
    assert "is cancelled in the file" in report.conflicts.lines[0]


def test_without_a_number_the_guest_the_dates_and_the_channel_decide(bring_in):
    bring_in(f"{BOOKING_COM}4182736450;Ada Example;{DATES};ok;1;400\n")
    report = bring_in(f"reference;guest;arrival;departure;channel\nP1;EXAMPLE, Ada;{DATES};booking.com\n")
    assert report.twins.lines == ["Row 2, P1: here as 4182736450 from booking.com."]


@pytest.mark.parametrize(("answer", "added"), [("same", 0), ("other", 1)])
def test_a_row_that_only_looks_like_a_booking_is_asked_about(rates, load, answer, added):
    rows = [stay("P1", 5, guest_name=sell(stay_request(5, 2)).title)]
    with pytest.raises(ChoiceNeeded, match="P1 is like"):
        load(rows)
    assert load(rows, look_alikes=answer).added == added


def test_one_guest_may_book_on_two_portals(bring_in):
    bring_in(f"{BOOKING_COM}4182736450;Ada Example;{DATES};ok;1;400\n")
    text = (
        f"Confirmation code;Guest;Start date;End date;Listing;Earnings\nHM41;Ada Example;{DATES};Suite;400\n"
    )
    assert bring_in(text).added == 1


def test_countries_by_any_name(load):
    names = {
        "Россия": "RU",
        "Bundesrepublik Deutschland": "DE",
        "Korea, Republic of": "KR",
        "Inghilterra": "GB",
    }
    names |= {"中国": "CN", "Slovensko": "SK", "Czech Republic": "CZ", "D": "DE", "unbekannt": ""}
    load([stay(name, 5, country=name) for name in names])
    assert dict(Reservation.objects.values_list("reference", "country")) == names


def test_a_reference_that_a_spreadsheet_has_formatted_is_the_same_reference(load):
    load([stay("5274903318", 5)])
    for spelling in ("5 274 903 318", "5,274,903,318", "5.274903318E+09"):
        assert load([stay(spelling, 5)]).unchanged == 1
    with pytest.raises(Refusal, match="shortened by a spreadsheet"):
        load([stay("5,50771E+12", 5)])


def test_a_double_surname_alone_is_no_full_name(bring_in):
    bring_in(f"{BOOKING_COM}4182736450;Müller-Rossi;{DATES};ok;1;400\n")
    with pytest.raises(ChoiceNeeded, match="P1 is like"):
        bring_in(f"reference;guest;arrival;departure;channel\nP1;Müller-Rossi;{DATES};booking.com\n")
