from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from resort.management.base import ResortCommand, read_password, require_current_database
from resort_core.models import User
from resort_core.refusals import Refusal
from resort_core.staff import change_staff


class Command(ResortCommand):
    help = (
        "Gives an account the password on standard input, lifts its lockout and switches its second "
        "factor off."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **given: Any) -> None:
        require_current_database()
        if not (user := User.objects.filter(username=User.normalize_username(username)).first()):
            raise Refusal(f"There is no account “{username}”.")
        try:
            validate_password(password := read_password(username), user)
        except ValidationError as error:
            raise Refusal(" ".join(error.messages)) from None
        kept: dict[str, Any] = {name: getattr(user, name) for name in ("name", "email", "role", "is_active")}
        change_staff(user, password=password, drops_second_factor=True, by=None, **kept)
        self.stdout.write(f"{user.username} has the new password.")
