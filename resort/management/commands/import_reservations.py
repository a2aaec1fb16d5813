"""`resort import_reservations`"""

from resort.management.import_command import ImportCommand
from resort_core.models import Import


class Command(ImportCommand):
    help = "Imports reservations from a file: all of them or none. It can be repeated."
    kind = Import.Kind.RESERVATIONS
