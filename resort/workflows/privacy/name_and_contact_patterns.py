"""How a guest's name, contact details and address look in running text."""

import re
from collections.abc import Iterable

from reservations.guest_matching import phone_endings
from resort_core.personal_data import ERASED, Holds
from resort_core.text import fold

_NOTHING = "(?!)"
_UMLAUTS = {"ä": "ae", "ö": "oe", "ü": "ue"}
_TITLES = r"(?:mrs?|ms|miss|dr|herrn?|frau|fam|familie|family|famiglia|sig|sig\.ra|signor[ae]?|mme)"
_BETWEEN_WORDS = r"[\s,.]+"


class Identity:
    def __init__(
        self,
        *,
        name: str,
        other_names: Iterable[str] = (),
        is_surname_unique: bool,
        emails: Iterable[str],
        phones: Iterable[str],
        addresses: Iterable[str],
        country: str,
    ) -> None:
        """`country` is the one in which a phone number without a country code is read."""
        names = []
        for each in (name, *other_names):
            names += _full_names(_words_of(each))
        short_names = _short_names(_words_of(name)) if is_surname_unique else []
        details = [_email(email) for email in set(emails) if "@" in email]
        for phone in set(phones):
            details += map(_phone, sorted(phone_endings(phone, country)))
        details += filter(None, map(_address, set(addresses)))
        self._full_name = _any_of(names)
        self._name = _any_of([*names, *short_names])
        self._anything = _any_of([*details, *names, *short_names])

    def is_named_by(self, name: str) -> bool:
        return bool(self._full_name.search(name))

    def is_in(self, text: str, holds: Holds) -> bool:
        """Somebody else's contact details may well be the same, so there only the name gives it away."""
        return bool((self._name if holds is Holds.CONTACT else self._anything).search(text))

    def struck_from(self, text: str, holds: Holds) -> str:
        return self._anything.sub(ERASED, text) if self.is_in(text, holds) else text


def _any_of(patterns: list[str]) -> re.Pattern[str]:
    """As whole words. An underscore parts words too, as in a file's name."""
    either = "|".join(patterns) or _NOTHING
    return re.compile(rf"(?<![^\W_])(?:{either})(?![^\W_])", re.IGNORECASE)


def _words_of(name: str) -> list[str]:
    return name.replace(",", " ").split()


def _full_names(words: list[str]) -> list[str]:
    """Also surname first, and without middle names. A name of one word may be anybody's."""
    if len(words) < 2:
        return []
    first, *middle, last = map(_word, words)
    orders = [[first, *middle, last], [last, first, *middle], [first, last], [last, first]]
    return [r"[\s,_]+".join(order) for order in orders]


def _short_names(words: list[str]) -> list[str]:
    """The surname after an initial or a title. On its own it may be a plain word, such as Winter or Koch."""
    if len(words) < 2:
        return []
    return [rf"(?:{_word(words[0][0])}\.|{_TITLES}\.?)\s*{_word(words[-1])}"]


def _email(email: str) -> str:
    """Not the end of a longer address, nor the beginning of one."""
    return rf"(?<![.+-]){re.escape(email)}(?![.-]\w)"


def _word(word: str) -> str:
    """With or without its accents, and Müller also as Mueller."""
    letters = []
    for letter in word.lower():
        spellings = {letter, fold(letter), _UMLAUTS.get(letter, letter)}
        longest_first = sorted(spellings, key=len, reverse=True)
        either = "|".join(map(re.escape, longest_first))
        letters.append(f"(?:{either})")
    return "".join(letters)


def _phone(last_digits: str) -> str:
    """Its last digits however they are grouped, and any area or country code before them."""
    gap = r"[ ()/.-]{0,2}"
    return rf"\+?(?:[0-9]{gap}){{0,7}}{gap.join(last_digits)}"


def _address(address: str) -> str:
    """The street and its number, with as much of the rest as follows. A town alone is nobody's address."""
    parts = [part.split() for part in re.split(r"[,\n]", address) if part.strip()]
    street: list[str] = []
    while parts and (len(street) < 2 or not re.search("[0-9]", " ".join(street))):
        street += parts.pop(0)
    if len(street) < 2:
        return ""
    rest = "".join(f"(?:{_BETWEEN_WORDS}{_in_a_row(part)})?" for part in parts)
    return _in_a_row(street) + rest


def _in_a_row(words: list[str]) -> str:
    return _BETWEEN_WORDS.join(map(_word, words))
