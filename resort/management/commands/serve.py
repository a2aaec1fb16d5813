"""`resort serve`"""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import call_command

from resort.management.base import ResortCommand, whole_number
from resort.supervisor import Supervisor, address_of, listen
from resort.workflows.first_setup import setup_link
from resort.workflows.health import give_workers_time_to_start
from resort_core.models import Property
from resort_core.refusals import Refusal
from resort_core.workers.job_locks import try_file_lock
from resort_core.workers.wake_up import wake_worker


class Command(ResortCommand):
    help = "Migrates the database, then runs the web server, the workers and beat until Ctrl-C or SIGTERM."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=whole_number(0, 65535), default=8000, help="default: 8000")
        parser.add_argument("--host", default="127.0.0.1", help="default: this machine only")

    def handle(self, *args: Any, host: str, port: int, **given: Any) -> None:
        if host not in ("127.0.0.1", "localhost", "::1") and not settings.RESORT_URL:
            raise Refusal(
                "host_needs_url",
                "With --host, set RESORT_URL to the address that staff will type, such as http://desk:8000.",
            )
        with try_file_lock("serve") as held:
            if not held:
                raise Refusal(
                    "served_already",
                    "Resort is already being served from {folder}.",
                    folder=settings.RESORT_HOME,
                )
            with listen(host, port) as listener:
                call_command("migrate", verbosity=0)
                give_workers_time_to_start()
                wake_worker("tick")
                Supervisor(listener).run(
                    is_ready=lambda: True, on_ready=lambda: self._announce(address_of(listener))
                )

    def _announce(self, address: str) -> None:
        self.stdout.write(
            f"Resort is running at {address}/ with its data in {settings.RESORT_HOME}. Ctrl-C stops it."
        )
        if not Property.objects.exists():
            link = setup_link(address)
            self.stdout.write(f"\nSet up your property with this one-time link:\n\n    {link}\n")
        self.stdout.flush()
