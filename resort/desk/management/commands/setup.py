from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command

from resort.core.errors import Refusal
from resort.desk.console.command import ResortCommand, read_password
from resort.desk.setup_forms import SetupForms


class Command(ResortCommand):
    help = "Sets up the property without a browser. Reads the manager's password from standard input."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--name", required=True, help="the property's")
        parser.add_argument("--time-zone", required=True, help="such as Europe/Lisbon")
        parser.add_argument("--currency", required=True, type=str.upper, help="such as EUR")
        parser.add_argument("--country", required=True, type=str.upper, help="such as PT")
        parser.add_argument("--manager", required=True, metavar="USERNAME")
        parser.add_argument(
            "--rooms",
            required=True,
            action="append",
            metavar="TYPE=NUMBERS",
            help='once per type: "Double=101-140"',
        )

    def handle(self, *args: Any, manager: str, rooms: list[str], **given: Any) -> None:
        call_command("migrate", verbosity=0)
        data = {f"house-{name}": given[name] for name in ("name", "time_zone", "currency", "country")}
        data |= {
            "manager-username": manager,
            "manager-name": manager,
            "manager-password": read_password(manager),
        }
        data |= {"rooms-TOTAL_FORMS": len(rooms), "rooms-INITIAL_FORMS": 0}
        for index, entry in enumerate(rooms):
            data[f"rooms-{index}-name"], _, data[f"rooms-{index}-numbers"] = entry.partition("=")
        forms = SetupForms(data)
        if not forms.is_valid():
            raise Refusal("\n".join(forms.error_lines()))
        forms.save()
        self.stdout.write(f"{given['name']} is set up. Run `resort serve` and sign in as {manager}.")
