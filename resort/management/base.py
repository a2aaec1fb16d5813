"""What every command has: its error messages, a progress bar, and the types of its options."""

import argparse
import getpass
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from rich.console import Console
from rich.progress import Progress as ProgressBar

from resort_core.countries import country_spellings
from resort_core.models.property import NotSetUp
from resort_core.refusals import ChoiceNeeded, Refusal
from resort_core.tables.dates import FIRST_YEAR, LAST_YEAR
from resort_core.text import keyword
from resort_core.workers.progress import Progress

_HOW_TO_CHOOSE = {
    "columns": 'Use --column, as in --column arrival="First night". --column NAME= chooses none.',
    "skip_bad_rows": "Mend them, map unknown values with --value, or leave them out with --skip-bad-rows.",
    "source": "Use --source NAME.",
}


class ResortCommand(BaseCommand):
    """Turns refusals into one clear message and exit status 1."""

    suppressed_base_arguments = {"--settings", "--pythonpath", "--version", "--no-color", "--force-color"}
    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except ChoiceNeeded as question:
            raise CommandError(f"{question}\n{_how_to_choose(question)}") from None
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        except DatabaseError as error:
            raise CommandError(f"The database failed: {error}") from error

    @contextmanager
    def progress(self) -> Iterator[Progress]:
        """A bar on a terminal; elsewhere a line for each stage. Both go to standard error."""
        console = Console(stderr=True, markup=False, highlight=False)
        with ProgressBar(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("")

            def show(stage: str, share: float) -> None:
                if not console.is_terminal and stage != bar.tasks[0].description:
                    console.print(f"{stage}...")
                bar.update(task, description=stage, completed=100 * share)

            yield show


def _how_to_choose(question: ChoiceNeeded) -> str:
    if question.option in _HOW_TO_CHOOSE:
        return _HOW_TO_CHOOSE[question.option]
    flag = question.option.replace("_", "-")
    return f"Use --{flag} with one of: {', '.join(question.choices)}."


def require_current_database() -> None:
    executor = MigrationExecutor(connection)
    if not executor.loader.applied_migrations:
        raise NotSetUp
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise Refusal(
            "database_not_migrated", "The database is older than this release. Run `resort migrate` first."
        )


def read_password(username: str) -> str:
    typed = getpass.getpass(f"Password for {username}: ") if sys.stdin.isatty() else sys.stdin.readline()
    return typed.rstrip("\r\n")


def iso_date(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"“{text}” is not a date such as 2024-12-31") from None
    if not FIRST_YEAR <= day.year <= LAST_YEAR:
        raise argparse.ArgumentTypeError(f"{day} is not between {FIRST_YEAR} and {LAST_YEAR}")
    return day


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or not lowest <= int(text) <= highest:
            raise argparse.ArgumentTypeError(f"“{text}” is not a whole number from {lowest} to {highest:,}")
        return int(text)

    return parse


def country_code(text: str) -> str:
    if keyword(text) not in country_spellings():
        raise argparse.ArgumentTypeError(f"“{text}” is not a country code such as PT")
    return country_spellings()[keyword(text)]
