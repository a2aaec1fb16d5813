"""`resort setup_link`"""

from typing import Any

from django.conf import settings

from resort.management.base import ResortCommand, require_current_database
from resort.workflows.first_setup import SetUpAlready, setup_link
from resort_core.models import Property


class Command(ResortCommand):
    help = "Prints the one-time link to the set-up page, where the services do not run under `serve`."

    def handle(self, *args: Any, **given: Any) -> None:
        require_current_database()
        if Property.objects.exists():
            raise SetUpAlready
        self.stdout.write(setup_link(settings.RESORT_URL or f"http://{settings.RESORT_BIND}"))
