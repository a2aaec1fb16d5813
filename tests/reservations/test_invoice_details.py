"""Addresses, names and tax numbers as people type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reservations.invoice_details import tax_numbers
from reservations.invoice_details.person_name import split_name
from reservations.invoice_details.postal_address import Address, checked_address, split_address
from resort_core.refusals import Refusal
from resort_core.text import keyword


@pytest.mark.parametrize(
    ("text", "country", "parts"),
    [
        ("Via Roma 1, 39100 Bolzano (BZ)", "IT", "Via Roma 1|39100|Bolzano|BZ|IT"),
        ("Via Roma, 1 - 39100 Bolzano BZ", "IT", "Via Roma, 1|39100|Bolzano|BZ|IT"),
        ("Via Roma 1/a 39100 Bolzano, Italia", "", "Via Roma 1/a|39100|Bolzano||IT"),
        ("Musterweg 1\r\nD-80331 München", "", "Musterweg 1|80331|München||DE"),
        (
            "c/o Maier\nWeg 1\n06108 Halle (Saale)\nDeutschland",
            "DE",
            "c/o Maier\nWeg 1|06108|Halle (Saale)||DE",
        ),
        ("Dorf 1021, 6020 Innsbruck", "AT", "Dorf 1021|6020|Innsbruck||AT"),
        ("6020 Innsbruck", "AT", "|6020|Innsbruck||AT"),
        ("Weg 1\n9470 Buchs (SG)", "CH", "Weg 1|9470|Buchs (SG)||CH"),
        ("Markt 1, 6211 CK Maastricht", "NL", "Markt 1|6211 CK|Maastricht||NL"),
        ("1 High Street\nSW1A 1AA London", "GB", "1 High Street|SW1A 1AA|London||GB"),
        ("Dlouhá 1\n110 00 Praha 1", "CZ", "Dlouhá 1|110 00|Praha 1||CZ"),
        ("Rue Haute 1\n1234 Luxembourg", "LU", "Rue Haute 1|1234|Luxembourg||LU"),
        ("Weg 1\nWien", "AT", "Weg 1||Wien||AT"),
    ],
)
def test_a_typed_address_is_split(text, country, parts):
    assert "|".join(split_address(text, country)) == parts


@pytest.mark.parametrize(
    ("text", "country"),
    [
        ("1600 Main Street", ""),
        ("Flat 2\n221B Baker Street", "GB"),
        ("39100 Bolzano, Via Roma 1", "IT"),
        ("Via Roma 1\n3910 Bolzano", "IT"),
        ("Weg 1\nD-80331 München", "AT"),
        ("Weg 1\n80331 München\nHinterhaus", "DE"),
    ],
)
def test_what_is_unclear_stays_whole_in_the_street(text, country):
    assert split_address(text, country) == Address(text, country=country)


PIECES = [
    "Via Roma",
    "1",
    "12b",
    "39100",
    "6020",
    "Bozen",
    "(BZ)",
    "BZ",
    "SW1A 1AA",
    " ",
    " ",
    ", ",
    "\n",
    " - ",
]
texts = st.lists(st.sampled_from(PIECES), max_size=9).map("".join)
countries = st.sampled_from(["", "IT", "AT", "GB", "PT"])


@settings(max_examples=300, derandomize=True, deadline=None)
@given(texts, countries)
def test_splitting_loses_no_letter_or_digit(text, country):
    assert keyword(split_address(text, country).text) == keyword(text)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(texts.filter(keyword), st.sampled_from(["Bozen", "St. Ulrich", "Roma 2"]), st.sampled_from(["", "BZ"]))
def test_entered_parts_are_read_back_whatever_the_street(street, town, province):
    street = f"{street} x"
    stored = checked_address(Address(street, "39100", town, province, "IT")).text
    read = split_address(stored, "IT")
    assert (keyword(read.street), *read[1:]) == (keyword(street), "39100", town, province, "IT")


@pytest.mark.parametrize(
    ("address", "field"),
    [
        (Address("Via Roma 1", "3910", "Bozen", "", "IT"), "postcode"),
        (Address("Via Roma 1", "39100", "", "", "IT"), "town"),
        (Address("Via Roma 1", "39100", "Bozen", "B", "IT"), "province"),
        (Address("Via Roma 1", "39100", "Bozen, Gries", "", "IT"), "town"),
        (Address("Dorfplatz", "", "Bozen", "", "IT"), "postcode"),
        (Address("", "1000-001", "Lisboa", "", "PT"), "street"),
        (Address("x" * 499, "39100", "Bozen", "", "IT"), "street"),
    ],
)
def test_parts_that_would_not_read_back_are_refused(address, field):
    with pytest.raises(Refusal) as refused:
        checked_address(address)
    assert refused.value.field == field


@pytest.mark.parametrize(
    ("check", "typed", "country", "stored"),
    [
        ("vat_number", "it 007.431.101 57", "", "IT00743110157"),
        ("vat_number", "P.IVA 00743110157", "IT", "IT00743110157"),
        ("vat_number", "u 135 856 27", "AT", "ATU13585627"),
        ("vat_number", "DE136695976", "IT", "DE136695976"),
        ("vat_number", "094259216", "GR", "EL094259216"),
        ("vat_number", "CHE-107.787.577", "CH", "CHE107787577"),
        ("vat_number", "12-3456789", "US", "12-3456789"),
        ("tax_code", "rcc mnl 83s18 d969h", "IT", "RCCMNL83S18D969H"),
        ("tax_code", "181/815/08155", "DE", "181/815/08155"),
        ("recipient_code", "abc 1234", "IT", "ABC1234"),
        ("reference", "991 - 03730 - 19", "DE", "991-03730-19"),
        ("reference", "Order 991-03730-18", "DE", "Order 991-03730-18"),
    ],
)
def test_numbers_are_taken_as_people_type_them(check, typed, country, stored):
    assert tax_numbers.CHECKS[check](typed, country) == stored


@pytest.mark.parametrize(
    ("check", "typed", "country", "says"),
    [
        ("vat_number", "00743110158", "IT", "no valid VAT number of Italy"),
        ("vat_number", "DE136695977", "US", "no valid VAT number of Germany"),
        ("vat_number", "136695976", "", "Choose the country"),
        ("tax_code", "RCCMNL83S18D969A", "IT", "no valid tax code of Italy"),
        ("recipient_code", "ABC", "IT", "7 letters or digits"),
        ("reference", "991-03730-18", "DE", "Leitweg-ID"),
    ],
)
def test_a_wrong_number_is_refused(check, typed, country, says):
    with pytest.raises(Refusal) as refused:
        tax_numbers.CHECKS[check](typed, country)
    assert says in str(refused.value)


@pytest.mark.parametrize(
    ("stored", "country", "numbers"),
    [
        ("00743110157", "IT", ["IT00743110157", "", ""]),
        ("RCCMNL83S18D969H", "IT", ["", "RCCMNL83S18D969H", ""]),
        ("181/815/08155", "DE", ["", "181/815/08155", ""]),
        ("ask Maria", "IT", ["", "", "ask Maria"]),
    ],
)
def test_a_free_tax_number_is_told_apart(stored, country, numbers):
    assert list(tax_numbers.sorted_numbers(stored, "", country).values()) == numbers


@pytest.mark.parametrize(
    ("name", "surname", "names"),
    [
        ("Anna Maria Rossi", "", ("Anna Maria", "Rossi")),
        ("De Luca, Anna", "", ("Anna", "De Luca")),
        ("De Luca Anna", "de luca", ("Anna", "De Luca")),
        ("Anna Bianchi", "Rossi", ("Anna", "Bianchi")),
        ("Rossi", "", ("", "Rossi")),
    ],
)
def test_a_name_is_split(name, surname, names):
    assert split_name(name, surname) == names
