"""How a guest's name, contact details and address look in running text."""

import re
from collections.abc import Iterable

from inquiries.guests import phone_key
from resort_core.personal_data import Holds
from resort_core.text import fold

ERASED = "[erased]"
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
    ) -> None:
        names = [pattern for each in (name, *other_names) for pattern in _full_names(_words_of(each))]
        short_names = _short_names(_words_of(name)) if is_surname_unique else []
        details = [
            # Not the end of a longer address, nor the beginning of one.
            *(rf"(?<![.+-]){re.escape(email)}(?![.-]\w)" for email in set(emails) if "@" in email),
            *(_phone(phone) for phone in set(phones) if phone_key(phone)),
            *(pattern for address in set(addresses) if (pattern := _address(address))),
        ]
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
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(patterns) or _NOTHING})(?![^\W_])", re.IGNORECASE)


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


def _word(word: str) -> str:
    """With or without its accents, and Müller also as Mueller."""
    letters = []
    for letter in word.lower():
        spellings = {letter, fold(letter), _UMLAUTS.get(letter, letter)}
        letters.append(f"(?:{'|'.join(map(re.escape, sorted(spellings, key=len, reverse=True)))})")
    return "".join(letters)


def _phone(phone: str) -> str:
    """Its last digits however they are grouped, and any area or country code before them."""
    gap = r"[ ()/.-]{0,2}"
    return rf"\+?(?:[0-9]{gap}){{0,7}}{gap.join(phone_key(phone))}"


def _address(address: str) -> str:
    """The street and its number, with as much of the rest as follows. A town alone is nobody's address."""
    parts = [part.split() for part in re.split(r"[,\n]", address) if part.strip()]
    street: list[str] = []
    while parts and (len(street) < 2 or not re.search("[0-9]", " ".join(street))):
        street += parts.pop(0)
    if len(street) < 2:
        return ""
    rest = "".join(f"(?:{_BETWEEN_WORDS}{_BETWEEN_WORDS.join(map(_word, part))})?" for part in parts)
    return _BETWEEN_WORDS.join(map(_word, street)) + rest
