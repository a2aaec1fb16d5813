import pytest
from hypothesis import given
from hypothesis import strategies as st
from stdnum import iban, luhn

from resort.api.fields import Line
from resort_core.card_numbers import without_card_numbers
from resort_core.forms.fields import LineField, MessageField


def digits(count):
    return st.text("0123456789", min_size=count, max_size=count)


def passing_luhn(beginning, length):
    rest = digits(length - len(beginning) - 1)
    return rest.map(lambda middle: beginning + middle + luhn.calc_check_digit(beginning + middle))


def in_fours(text, gap):
    return gap.join(text[start : start + 4] for start in range(0, len(text), 4))


SCHEMES = [("4", 16), ("4", 19), ("51", 16), ("2221", 16), ("34", 15), ("37", 15), ("36", 14), ("6759", 19)]
MOBILES = [("49151", 13), ("49176", 13), ("49176", 14), ("43664", 13), ("43676", 14), ("39347", 12)]


@given(st.one_of(passing_luhn(*scheme) for scheme in SCHEMES), st.sampled_from(["", " ", "-", ".", "\xa0"]))
def test_every_scheme_is_masked_however_it_is_grouped(number, gap):
    masked = without_card_numbers(f"Karte {in_fours(number, gap)}, bis 12/27")
    assert masked.startswith("Karte •••• ")
    assert sum(character.isdigit() for character in masked) <= len("1234" + "123" + "1227")
    assert without_card_numbers(masked) == masked


@given(st.one_of(passing_luhn(*mobile) for mobile in MOBILES), st.sampled_from(["", "+", "00", "Tel. +"]))
def test_phone_is_no_card(number, prefix):
    assert without_card_numbers(prefix + number) == prefix + number


@given(st.sampled_from([("AT", 16), ("DE", 18), ("BE", 12)]), st.sampled_from(["", " "]), st.data())
def test_an_iban_is_no_card(country, gap, data):
    code, length = country
    account = data.draw(digits(length))
    typed = in_fours(code + iban.calc_check_digits(f"{code}00{account}") + account, gap)
    assert without_card_numbers(f"IBAN {typed}") == f"IBAN {typed}"


@pytest.mark.parametrize("typed", ["CC4111111111111111", "41111111 11111111", "4111/1111/1111/1111"])
def test_other_spellings_of_a_card_number(typed):
    assert without_card_numbers(typed).endswith("•••• 1111")


@pytest.mark.parametrize(
    "gaps", ["\u2011\u2011\u2011", "\u200b\u200b\u200b", "———", "***", (" ", "", ""), ("", "", " ")]
)
def test_card_number_in_any_text_with_typeset_or_forgotten_gaps(gaps):
    assert without_card_numbers("Visa 4111{}1111{}1111{}1111.".format(*gaps)) == "Visa •••• 1111."


@pytest.mark.parametrize("words", ["cvv ", "CVC2: ", "Kartenprüfnummer ", "Codice di sicurezza: "])
def test_a_security_code_goes_with_its_card(words):
    assert without_card_numbers(f"4111 1111 1111 1111, {words}912.") == f"•••• 1111, {words}•••."


def test_a_security_code_without_a_card_stays():
    note = "Garage: security code 4711, phone 0471 123456"
    assert without_card_numbers(note) == note


@pytest.mark.parametrize("clean", [LineField().clean, MessageField().clean, Line().run_validation])
def test_forms_and_the_api_mask_a_number_with_a_control_character_in_it(clean):
    assert clean("Visa 4111 11\x0711 1111 1111") == "Visa •••• 1111"
