"""`resort import_inquiries`"""

from resort.management.import_command import ImportCommand
from resort_core.models import Import


class Command(ImportCommand):
    help = "Imports inquiries from a file: all of them or none. It can be repeated."
    kind = Import.Kind.INQUIRIES
