"""Templates are indented for their readers. Sent along, the indentation would make pages a third larger."""

import re

from django.template import Origin
from django.template.loaders import filesystem

_INDENTATION = re.compile(r"^ +", re.MULTILINE)


class Loader(filesystem.Loader):
    """Line breaks stay, so the space between words and the line numbers in errors do too."""

    def get_contents(self, origin: Origin) -> str:
        return _INDENTATION.sub("", super().get_contents(origin))
