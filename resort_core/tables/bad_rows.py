"""A bad row stops the whole file, unless the user has chosen to leave such rows out."""

from collections.abc import Mapping, Sequence

from resort_core.phrases import Lines, Phrase, Plural
from resort_core.refusals import ChoiceNeeded, Refusal
from resort_core.tables.findings import Finding
from resort_core.tables.options import Options

PROBLEMS_LISTED = 20


class BadCell(Exception):
    """Its row cannot be imported. `column` is our name for it, and not the file's heading."""

    def __init__(self, column: str, cause: Finding) -> None:
        self.column = column
        self.cause = cause


def in_row_order(problems: Mapping[int, Finding]) -> list[Finding]:
    return [problems[number] for number in sorted(problems)]


def refuse_bad_rows(problems: Mapping[int, Finding], options: Options, *, has_good_rows: bool) -> None:
    """`problems` are by the row's number."""
    if problems:
        heading = Phrase(
            Plural("{count:,} row cannot be read.", "{count:,} rows cannot be read."), count=len(problems)
        )
        refuse_unless_skipped(heading, in_row_order(problems), options, can_skip=has_good_rows)


def refuse_unless_skipped(
    heading: Phrase, problems: Sequence[Finding], options: Options, *, can_skip: bool
) -> None:
    if can_skip and options.skip_bad_rows:
        return
    listed: list[object] = [*problems[:PROBLEMS_LISTED]]
    if more := len(problems) - len(listed):
        listed.append(Phrase("…and {count:,} more.", count=more))
    if can_skip:
        raise ChoiceNeeded(
            "file_partly_unreadable",
            "{heading}\n{problems}",
            heading=heading,
            problems=Lines(listed),
            option="skip_bad_rows",
        )
    raise Refusal("file_wholly_unreadable", "{heading}\n{problems}", heading=heading, problems=Lines(listed))
