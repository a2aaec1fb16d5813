from argparse import ArgumentParser
from typing import Any

from resort.core.errors import Refusal
from resort.core.models import Property
from resort.desk.console.command import ResortCommand
from resort.workflows.health import CHECKS, problems


class Command(ResortCommand):
    help = "Says what is wrong, and then exits with status 1."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--only", choices=CHECKS, help="one check, as for a container")

    def handle(self, *args: Any, only: str | None, **given: Any) -> None:
        house = Property.objects.first()
        found = problems(house) if house else {}
        if texts := [text for name, text in found.items() if only in (None, name)]:
            raise Refusal("\n".join(texts))
        self.stdout.write("All is well.")
