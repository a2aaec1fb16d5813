"""An address in its parts, and as the one text that is stored."""

import re
from typing import NamedTuple

from resort_core.countries import country_names, country_spellings
from resort_core.refusals import Refusal
from resort_core.text import keyword

MAX_LENGTH = 500
PARTS = ("street", "postcode", "town", "province")

_DIGITS = {"IT": 5, "DE": 5, "AT": 4, "CH": 4}
_IN_TWO_HALVES = "[A-Z][A-Z0-9]{1,3} ?[0-9A-Z]{3,4}"
_POSTCODES = {
    **{country: f"[0-9]{{{digits}}}" for country, digits in _DIGITS.items()},
    **dict.fromkeys(("CZ", "GR", "SE", "SK"), "[0-9]{3} ?[0-9]{2}"),
    **dict.fromkeys(("CA", "GB", "IE", "MT"), f"(?=.{{0,4}}[0-9]){_IN_TWO_HALVES}"),
    "NL": "[0-9]{4}(?: ?[A-Z]{2})?",
    "US": "[0-9]{5}(?:-[0-9]{4})?",
}
_ANY_POSTCODE = "(?=[A-Z-]*[0-9])[A-Z0-9-]{3,12}"
# A line's end, a comma or a dash, or only a space after the house number.
_STREET = r"(?P<street>(?s:.*)[^\s,])(?:\s*[,\n]\s*| [-–] |(?:(?<=[0-9])|(?<=[0-9/][A-Za-z])) )"
_TOWN = r"(?P<town>[^\s\d,][^\n,]*)"
_PROVINCE = re.compile(r",? \(([A-Za-z]{2})\)\Z|,? ([A-Z]{2})\Z")
_PLATE = re.compile(r"(?<![^\s,])(D|A|I|DE|AT|IT|CH) ?- ?(?=[0-9]{4,5} )")
_LAST_PART = re.compile(r"(.*[^\s,])\s*[,\n]\s*([^\d,\n]+)", re.DOTALL)


class Address(NamedTuple):
    # With all that is neither of the others, on as many lines as it takes.
    street: str = ""
    postcode: str = ""
    town: str = ""
    # The two letters of an Italian province.
    province: str = ""
    # It has a column of its own, and is no part of the text.
    country: str = ""

    @property
    def text(self) -> str:
        province = f"({self.province})" if self.province else ""
        place = " ".join(filter(None, [self.postcode, self.town, province]))
        return "\n".join(filter(None, [self.street, place]))

    @property
    def parts(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in PARTS}


def split_address(text: str, country: str = "") -> Address:
    """Reads `Address.text`, and what people usually type. What is unclear stays whole in the street.

    Without a `country`, it is the one that the text names, if any.
    """
    whole = _tidy(text)
    # An import or a merge may have stored more, and the patterns are not made for that.
    if len(whole) > MAX_LENGTH:
        return Address(whole, country=country)
    rest, named = _without_country(whole, country)
    return _with_postcode(rest, named) or _with_town_only(rest, named) or Address(whole, country=country)


def checked_address(typed: Address) -> Address:
    """Tidied. Refused unless its text reads back as the same parts."""
    postcode = typed.postcode.upper()
    if typed.country in _DIGITS:
        postcode = re.sub(r"\A[A-Z]{1,2} ?-| ", "", postcode)
    address = Address(_tidy(typed.street), postcode, typed.town, typed.province.upper(), typed.country)
    if len(address.text) > MAX_LENGTH:
        raise Refusal(
            "address_too_long", "An address has at most {most} characters.", most=MAX_LENGTH, field="street"
        )
    if not (address.postcode or address.town or address.province):
        return address
    _check_place(address)
    read = split_address(address.text, address.country)
    # A province that was typed after the town is read as one.
    if (read.street, read.postcode) == (address.street, address.postcode) and read.town:
        return read
    if not address.street:
        raise Refusal("address_needs_street", "Enter the street too.", field="street")
    if not address.postcode:
        raise Refusal("address_needs_postcode", "Enter the postcode too.", field="postcode")
    raise Refusal("town_unclear", "Enter only the town's name, without a comma or a postcode.", field="town")


def _check_place(address: Address) -> None:
    if not address.town:
        raise Refusal("address_needs_town", "Enter the town too.", field="town")
    if address.province and not (
        re.fullmatch("[A-Z]{2}", address.province) and address.country in ("IT", "")
    ):
        raise Refusal(
            "province_not_valid",
            "Only an Italian address has one: two letters, such as BZ.",
            field="province",
        )
    if not address.postcode or re.fullmatch(_POSTCODES.get(address.country, _ANY_POSTCODE), address.postcode):
        return
    if address.country in _DIGITS:
        raise Refusal(
            "postcode_digits",
            "A postcode in {country} has {digits} digits.",
            country=country_names()[address.country],
            digits=_DIGITS[address.country],
            field="postcode",
        )
    raise Refusal(
        "postcode_not_valid", "This is no postcode of the country that is chosen.", field="postcode"
    )


def _tidy(text: str) -> str:
    lines = (" ".join(line.split()) for line in text.splitlines())
    return "\n".join(filter(None, lines))


def _without_country(text: str, country: str) -> tuple[str, str]:
    """Takes off a last "Deutschland" and the "D-" before a postcode, unless they name another country."""
    last = _LAST_PART.fullmatch(text)
    # A shorter word may be a province, and without a postcode before it "Luxembourg" is the town.
    if last and len(last[2]) > 3 and re.search("[0-9]{4}", last[1]):
        named = country_spellings().get(keyword(last[2]))
        if named and country in (named, ""):
            text = last[1]
            country = named
    if plate := _PLATE.search(text):
        named = country_spellings()[plate[1].lower()]
        if country in (named, ""):
            text = text[: plate.start()] + text[plate.end() :]
            country = named
    return text, country


def _with_postcode(text: str, country: str) -> Address | None:
    text, province = _without_province(text, country)
    # Elsewhere "1600 Main Street" would pass for a postcode and a town.
    street = f"(?:{_STREET})?" if country in _DIGITS else _STREET
    postcode = _POSTCODES.get(country, _ANY_POSTCODE)
    found = re.fullmatch(f"{street}(?P<postcode>{postcode}) {_TOWN}", text)
    if found is None:
        return None
    return Address(found["street"] or "", found["postcode"], found["town"], province, country)


def _with_town_only(text: str, country: str) -> Address | None:
    """A street with its number, and one more part without any."""
    text, province = _without_province(text, country)
    found = _LAST_PART.fullmatch(text)
    if found and re.search("[0-9]", found[1]) and not re.search("[,\n]|[0-9]{4}", found[1]):
        return Address(found[1], "", found[2], province, country)
    return None


def _without_province(text: str, country: str) -> tuple[str, str]:
    found = _PROVINCE.search(text)
    # Without brackets, two capitals are a province only where the country is known.
    if found and (country == "IT" or (found[1] and not country)):
        return text[: found.start()], (found[1] or found[2]).upper()
    return text, ""
