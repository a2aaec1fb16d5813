from resort.core.models import Import
from resort.desk.console.importing import ImportCommand


class Command(ImportCommand):
    help = "Imports reservations from a file: all of them or none. It can be repeated."
    kind = Import.Kind.RESERVATIONS
