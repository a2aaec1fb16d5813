"""`resort reset_sign_in`"""

from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import CommandError

from resort.management.base import ResortCommand, read_password, require_current_database
from resort_core.models import User
from resort_core.refusals import Refusal
from resort_core.staff.accounts import reset_sign_in


class Command(ResortCommand):
    help = (
        "Gives an account the password on standard input, lifts its lockout and switches its second "
        "factor off."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **given: Any) -> None:
        require_current_database()
        user = User.objects.filter(username=User.normalize_username(username)).first()
        if not user:
            raise Refusal("no_such_account", "There is no account “{username}”.", username=username)
        password = read_password(username)
        try:
            validate_password(password, user)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        reset_sign_in(user, password)
        self.stdout.write(f"{user.username} has the new password.")
