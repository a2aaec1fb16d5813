"""The options of every command that reads a table."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from resort_core.tables.layout import Layout, Row, Surroundings
from resort_core.tables.options import DATE_ORDERS, DECIMAL_MARKS, ENCODINGS, PLAIN_OPTIONS, Options
from resort_core.tables.reader import Table, open_table, read_table
from resort_core.workers.progress import Progress


def add_file_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading the file (needed only where it is ambiguous)")
    group.add_argument(
        "--column",
        action="append",
        default=[],
        type=_pair,
        metavar="NAME=HEADING",
        help="take a column from this heading",
    )
    group.add_argument(
        "--value",
        action="append",
        default=[],
        type=_mapped_value,
        metavar="COLUMN:OLD=NEW",
        help="read a value as another, such as status:Annullato=cancelled",
    )
    group.add_argument("--date-order", choices=DATE_ORDERS, default="", help="day first or month first")
    group.add_argument("--decimal-mark", choices=DECIMAL_MARKS, default="")
    group.add_argument("--encoding", choices=ENCODINGS, default="", help="of a text file (default: utf-8)")
    group.add_argument("--sheet", default="", help="the workbook's sheet")
    group.add_argument("--hotel", default="", help="which hotel, in a published file that has several")
    group.add_argument("--skip-bad-rows", action="store_true", help="leave out rows that cannot be read")


def file_options(given: dict[str, Any]) -> Options:
    values: dict[str, dict[str, str]] = {}
    for column, old, new in given["value"]:
        values.setdefault(column, {})[old] = new
    plain = {name: given[name] for name in PLAIN_OPTIONS if name in given}
    return Options(dict(given["column"]), values, **plain)


def read_file(
    path: Path,
    layouts: Sequence[Layout[Row]],
    options: Options,
    surroundings: Surroundings,
    progress: Progress,
) -> Table[Row]:
    table = read_table(open_table(path, layouts, options), options, surroundings, progress)
    table.refuse_problems(options)
    return table


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"“{text}” has no equals sign")
    return name.strip(), value.strip()


def _mapped_value(text: str) -> tuple[str, str, str]:
    column, colon, rest = text.partition(":")
    if not colon:
        raise argparse.ArgumentTypeError(f"“{text}” does not start with a column and a colon")
    return column.strip(), *_pair(rest)
