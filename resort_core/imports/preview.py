"""What the review page shows of an upload that waits: as much as could be read, and the open question."""

import msgspec


class OpenQuestion(msgspec.Struct):
    """The `ChoiceNeeded` that stopped the check."""

    option: str = ""
    choices: tuple[str, ...] = ()
    # Our column's name -> the heading that may hold it.
    suggested: dict[str, str] = {}


class Preview(msgspec.Struct, omit_defaults=True):
    # Its place among the importer's layouts.
    layout: int = 0
    headings: list[str] = []
    # Our column's name -> its position in the file.
    positions: dict[str, int] = {}
    rows: list[list[str]] = []
    # Our column's name -> the file's values, each with what it was read as: None if it is unknown.
    # A list of pairs, because PostgreSQL reorders an object's keys.
    values: dict[str, list[tuple[str, str | None]]] = {}
    question: OpenQuestion | None = None
