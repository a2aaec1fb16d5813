"""The machine-readable zone of a passport or an identity card, as ICAO Doc 9303 lays it out."""

import re
from datetime import date
from itertools import cycle
from typing import NamedTuple

from reservations.models import IdentityDocument
from reservations.occupants.birth_dates import in_latest_century
from reservations.occupants.person import STATELESS, Document, Person
from resort_core.countries import country_spellings
from resort_core.refusals import Refusal

MAX_CHARACTERS = 200
_TD1 = 30
_TD2 = 36
_TD3 = 44
_WIDTH_BY_LENGTH = {3 * _TD1: _TD1, 2 * _TD2: _TD2, 2 * _TD3: _TD3}
# The number, the citizenship and the date of birth, with which a passport's lower line begins.
_LOWER_LINE = re.compile(r"[A-Z0-9<]{9}[0-9<][A-Z<]{3}[0-9]{7}[MFX<][0-9]{7}")
# Kosovo, and the kinds of British nationality. Germany's "D" is read as on a number plate.
_NOT_ISO = {"RKS": "XK", "GBD": "GB", "GBN": "GB", "GBO": "GB", "GBP": "GB", "GBS": "GB"}


class Scan(NamedTuple):
    person: Person
    expires_on: date | None


class LinesMissing(Refusal):
    def __init__(self) -> None:
        super().__init__("mrz_unfinished", "Go on with the next line.")


class _Fields(NamedTuple):
    """As they are printed. The number, both dates and `whole` end in their check digits."""

    kind: str
    issuer: str
    names: str
    number: str
    # A number of more than nine characters goes on here.
    optional: str
    citizenship: str
    birth: str
    sex: str
    expiry: str
    whole: str


def read_mrz(text: str, today: date) -> Scan:
    """Takes the lines joined or apart. A passport's lower line is enough for all but the name."""
    lines = _lines(text)
    fields = _of_three_lines(*lines) if len(lines) == 3 else _of_two_lines(*lines)
    if fields.kind[0] not in "PIAC":
        raise Refusal("mrz_of_other_kind", "This is no passport or identity card.")
    number = _checked(_whole_number(fields), "document number")
    born_on = _day(_checked(fields.birth, "date of birth"))
    expires_on = _day(_checked(fields.expiry, "date of expiry"))
    _checked(fields.whole, "line")
    if re.search("[0-9]", fields.names):
        raise Refusal("mrz_digit_in_name", "The name has a digit in it. Scan it again, or correct it.")
    surname, _, given_names = fields.names.partition("<<")
    person = Person(
        surname=_name(surname),
        given_names=_name(given_names),
        sex=fields.sex if fields.sex in "FMX" else "",
        born_on=born_on and in_latest_century(born_on, today),
        citizenship=STATELESS if fields.citizenship == "XXA" else _country(fields.citizenship),
        document=Document(
            kind=_kind(fields.kind), number=number.replace("<", ""), issuing_country=_country(fields.issuer)
        ),
    )
    return Scan(person, expires_on)


def check_digit(text: str) -> str:
    values = (0 if character == "<" else int(character, 36) for character in text)
    return str(sum(value * weight for value, weight in zip(values, cycle((7, 3, 1)))) % 10)


def _lines(text: str) -> list[str]:
    """Each at its full width: whoever types them may leave out the fillers at a line's end."""
    if len(text) > MAX_CHARACTERS:
        raise _not_an_mrz()
    lines = text.upper().replace(" ", "").split()
    joined = "".join(lines)
    if stray := re.search("[^A-Z0-9<]", joined):
        raise Refusal(
            "mrz_character",
            "These lines have only letters, digits and <, not “{character}”. "
            "A scanner must be set to this computer’s keyboard layout.",
            character=stray[0],
        )
    if len(lines) == 1 and (width := _WIDTH_BY_LENGTH.get(len(joined))):
        return [joined[start : start + width] for start in range(0, len(joined), width)]
    if len(lines) == 1 and len(joined) == _TD3 and _LOWER_LINE.match(joined):
        return [f"P<{joined[10:13]}".ljust(_TD3, "<"), joined]
    if len(lines) < 2 and len(joined) <= _TD3:
        raise LinesMissing
    # The second line ends in a digit, and so is always whole.
    width = len(lines[1]) if len(lines) > 1 else 0
    if (len(lines), width) == (2, _TD1):
        raise LinesMissing
    if _WIDTH_BY_LENGTH.get(len(lines) * width) != width or max(map(len, lines)) > width:
        raise _not_an_mrz()
    return [line.ljust(width, "<") for line in lines]


def _not_an_mrz() -> Refusal:
    return Refusal(
        "mrz_length",
        "A character is missing or too many. A passport has 2 lines of 44, a card 3 of 30 or 2 of 36.",
    )


def _of_three_lines(upper: str, middle: str, lower: str) -> _Fields:
    return _Fields(
        kind=upper[:2],
        issuer=upper[2:5],
        names=lower,
        number=upper[5:15],
        optional=upper[15:],
        citizenship=middle[15:18],
        birth=middle[:7],
        sex=middle[7],
        expiry=middle[8:15],
        whole=upper[5:] + middle[:7] + middle[8:15] + middle[18:],
    )


def _of_two_lines(upper: str, lower: str) -> _Fields:
    return _Fields(
        kind=upper[:2],
        issuer=upper[2:5],
        names=upper[5:],
        number=lower[:10],
        optional=lower[28:-1],
        citizenship=lower[10:13],
        birth=lower[13:20],
        sex=lower[20],
        expiry=lower[21:28],
        whole=lower[:10] + lower[13:20] + lower[21:],
    )


def _whole_number(fields: _Fields) -> str:
    if fields.number.endswith("<"):
        return fields.number[:-1] + fields.optional.partition("<")[0]
    return fields.number


def _checked(text: str, part: str) -> str:
    """Without its check digit."""
    if check_digit(text[:-1]) != text[-1]:
        raise Refusal(
            "mrz_check_digit",
            "The {part} does not fit its check digit. Scan it again, or compare 0 with O and 1 with I.",
            part=part,
        )
    return text[:-1]


def _day(digits: str) -> date | None:
    """In this century. None where the document leaves the day open."""
    try:
        return date.fromisoformat(f"20{digits}")
    except ValueError:
        return None


def _name(text: str) -> str:
    return " ".join(text.replace("<", " ").split()).title()


def _country(code: str) -> str:
    """Empty for a refugee or an organisation."""
    return _NOT_ISO.get(code) or country_spellings().get(code.strip("<").lower(), "")


def _kind(code: str) -> str:
    if code.startswith("P"):
        return IdentityDocument.Kind.PASSPORT
    # Residence permits have the same layout.
    return IdentityDocument.Kind.OTHER if code.endswith("R") else IdentityDocument.Kind.IDENTITY_CARD
