"""`resort setup`"""

from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError, call_command

from reservations.models import RoomType
from resort.desk.forms.first_setup import SetupForms
from resort.management.base import ResortCommand, read_password
from resort_core.refusals import Refusal

_SLEEPS = RoomType().max_guests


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
        parser.add_argument(
            "--sleeps",
            action="append",
            default=[],
            metavar="TYPE=GUESTS",
            help=f'the most guests in a room of a type: "Double=2"; default: {_SLEEPS}',
        )

    def handle(self, *args: Any, manager: str, rooms: list[str], sleeps: list[str], **given: Any) -> None:
        types = [_name_and_value(entry) for entry in rooms]
        guests = dict(map(_name_and_value, sleeps))
        if unknown := guests.keys() - dict(types).keys():
            raise Refusal(
                "sleeps_without_rooms",
                "--sleeps names a type that no --rooms has: {names}.",
                names=sorted(unknown),
            )
        call_command("migrate", verbosity=0)
        # The set-up page's own forms check it, so that both ways accept the same.
        data = {f"hotel-{name}": given[name] for name in ("name", "time_zone", "currency", "country")}
        data |= {
            "manager-username": manager,
            "manager-name": manager,
            "manager-password": read_password(manager),
        }
        data |= {"rooms-TOTAL_FORMS": len(rooms), "rooms-INITIAL_FORMS": 0}
        for index, (name, numbers) in enumerate(types):
            data[f"rooms-{index}-name"] = name
            data[f"rooms-{index}-numbers"] = numbers
            data[f"rooms-{index}-sleeps"] = guests.get(name, _SLEEPS)
        forms = SetupForms(data)
        if not forms.is_valid():
            raise CommandError("\n".join(forms.error_lines()))
        forms.save()
        self.stdout.write(f"{given['name']} is set up. Run `resort serve` and sign in as {manager}.")
        unsaid = [name for name, _ in types if name not in guests]
        if unsaid:
            self.stdout.write(f"Without --sleeps, these sleep {_SLEEPS}: {', '.join(unsaid)}.")
            self.stdout.write("You can change that on the Rooms page of the settings.")


def _name_and_value(entry: str) -> tuple[str, str]:
    name, _, value = entry.partition("=")
    return name.strip(), value
