"""How an import describes the table it wants."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import Any, Generic, TypeVar

from resort_core.phrases import Phrase
from resort_core.text import keyword

Row = TypeVar("Row")


@cache
def keywords(spellings: str) -> tuple[str, ...]:
    """From a list with commas."""
    return tuple(keyword(spelling) for spelling in spellings.split(",") if spelling)


class Kind(Enum):
    TEXT = auto()
    MESSAGE = auto()
    # Free text that repeats, such as a segment. Spellings that differ in case or punctuation are one.
    LABEL = auto()
    CHOICE = auto()
    COUNT = auto()
    AMOUNT = auto()
    # The currency of the row's amounts. Any but the property's makes the row a bad one.
    CURRENCY = auto()
    DATE = auto()
    MOMENT = auto()


@dataclass(frozen=True)
class Choices:
    labels: Mapping[str, str]
    # keyword(spelling) -> code
    spellings: Mapping[str, str]
    # Whether an unknown value is left empty and reported, where otherwise its row is refused.
    lenient: bool = False
    # A slower look-up, for a keyword that `spellings` lacks.
    look_further: Callable[[str], str | None] | None = None

    def code_of(self, text: str) -> str | None:
        word = keyword(text)
        if code := self.spellings.get(word):
            return code
        return self.look_further(word) if self.look_further else None

    @classmethod
    def of(cls, labels: Mapping[str, str], **spellings: str) -> "Choices":
        """Each keyword argument is a code, with its other spellings separated by commas."""
        codes = {}
        for code, label in labels.items():
            codes[keyword(label)] = code
            codes[keyword(code)] = code
        for code, names in spellings.items():
            codes |= {keyword(name): code for name in names.split(",")}
        return cls(labels, codes)


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    aliases: str = ""
    required: bool = False
    # The longest text, or the highest count.
    limit: int = 100
    choices: Callable[[], Choices] | None = None
    # For a column whose loss would change the result: parts of headings that must not be passed over unasked.
    hints: tuple[str, ...] = ()
    # The same, by the values under any heading.
    telltale: Callable[[set[str], "Surroundings"], bool] | None = None
    # What to bear in mind when asked about it.
    advice: Phrase | None = None
    # Headings with more than one meaning, which are taken only if their values suit this column.
    guesses: str = ""
    # Another column that makes this one needless.
    instead: str = ""
    # It holds references, which may look like card numbers by chance.
    is_identifier: bool = False

    @property
    def headings(self) -> list[str]:
        """As keywords, the best match first."""
        return [keyword(self.name), *keywords(self.aliases)]

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()


@dataclass(frozen=True)
class Layout(Generic[Row]):
    columns: tuple[Column, ...]
    # Makes a row, or several, from its number, its place among the data rows, and its values. Raises BadCell.
    build: Callable[[int, int, dict[str, Any]], Row | list[Row]]
    # A column whose value is different in every row.
    unique: str = ""
    # A column that tells several properties' rows apart.
    hotel: str = ""
    # For one system's export: its name, and the headings that give it away (with commas between the
    # spellings of one).
    source: str = ""
    signs: tuple[str, ...] = ()
    # Whether a row's values show that it is of another kind than the table's, and so no mistake.
    is_foreign_row: Callable[[dict[str, Any]], bool] | None = None
    # A last step that sees all the rows. It is given the `Table` and the `Options`.
    finish: Callable[[Any, Any], None] | None = None

    @property
    def required(self) -> list[str]:
        return [column.name for column in self.columns if column.required]


@dataclass(frozen=True)
class Surroundings:
    """What a cell's meaning can depend on. Without a currency, any currency sign is accepted."""

    currency: str = ""
    time_zone: str = "UTC"
