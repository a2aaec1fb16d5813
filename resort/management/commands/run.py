"""`resort run`"""

import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from resort.management.base import ResortCommand
from resort.services import SERVICES, service_commands, service_environment


class Command(ResortCommand):
    help = "Becomes one of the services that `serve` runs together. It does not migrate."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("service", choices=SERVICES)

    def handle(self, *args: Any, service: str, **given: Any) -> None:
        command = service_commands(settings.RESORT_BIND)[service]
        os.chdir(settings.PACKAGE.parent)
        os.execvpe(command[0], command, service_environment())
