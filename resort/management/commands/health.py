"""`resort health`"""

from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from resort.management.base import ResortCommand
from resort.workflows.health import CHECKS, problems
from resort_core.models import Property


class Command(ResortCommand):
    help = "Says what is wrong, and then exits with status 1."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--only", choices=CHECKS, help="one check, as for a container")

    def handle(self, *args: Any, only: str | None, **given: Any) -> None:
        hotel = Property.objects.first()
        found = problems(hotel) if hotel else {}
        texts = [text for name, text in found.items() if only in (None, name)]
        if texts:
            raise CommandError("\n".join(map(str, texts)))
        self.stdout.write("All is well.")
