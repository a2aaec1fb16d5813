"""Comparing the names on a statement with those on bills. Banks drop accents, and put the surname first."""

import re
from enum import IntEnum
from typing import NamedTuple

from billing.models import Folio
from reservations.models import Guest
from resort_core.text import fold

_WORD = re.compile(r"[^\W\d_]{2,}")
_SPELT_UMLAUT = re.compile(r"(?<=[aou])e")
_TITLES = "dr fam familie famiglia frau herr mag sig"
_LEGAL_FORMS = "ag bv co ek gbr gesmbh gmbh inc kg llc ltd mbh og ohg sarl sas se snc spa srl srls ug"
_PARTICLES = "and de del della der di und van von"
_FILLERS = frozenset(f"{_TITLES} {_LEGAL_FORMS} {_PARTICLES}".split())


class Likeness(IntEnum):
    NONE = 0
    SURNAME = 1
    WHOLE_NAME = 2


def words_of(name: str) -> list[str]:
    """Müller, Mueller and MULLER are one word. Titles and legal forms are none."""
    words = _WORD.findall(fold(name))
    return [_SPELT_UMLAUT.sub("", word) for word in words if word not in _FILLERS]


class PayerName(NamedTuple):
    text: str
    is_person: bool

    @classmethod
    def of(cls, payer: object) -> "PayerName":
        return cls(str(payer), isinstance(payer, Guest))

    @classmethod
    def on(cls, folio: Folio) -> "PayerName":
        return cls.of(folio.payer or folio.owner)

    @property
    def surname(self) -> list[str]:
        """A firm or a group has none: Huber Reisen and Maier Reisen are not related."""
        # A firm may have been typed in as a guest.
        last_words = fold(self.text).replace(".", "").split()[-1:]
        if not self.is_person or set(last_words) <= set(_LEGAL_FORMS.split()):
            return []
        return words_of(self.text.partition(",")[0])[-1:]


class Sender:
    """Who a transfer says that it is from."""

    def __init__(self, payer: str, text: str) -> None:
        # Many Italian banks have the payer's name only in the text.
        self._named = set(words_of(payer or text))
        self.words = self._named | set(words_of(text))

    def likeness(self, name: PayerName) -> Likeness:
        words = words_of(name.text)
        # A name of one word may turn up in a text by chance.
        among = self.words if len(words) > 1 else self._named
        if words and among.issuperset(words):
            return Likeness.WHOLE_NAME
        return Likeness.SURNAME if self._named.intersection(name.surname) else Likeness.NONE


def payer_key(payer: str, text: str) -> str:
    """What the transfers of one payer share. Without a name it is the text, less its dates and numbers."""
    return " ".join(words_of(payer or text))
