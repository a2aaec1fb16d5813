"""The web server's entry point."""

import gc
import os
import sys
from collections.abc import Callable, Iterable
from io import BytesIO
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created
from django.urls import reverse

from resort.settings_check import require_sound_settings
from resort_core.busy_database import limit_waiting

# Its length is not known until it is read, so nothing larger than a portal's message is taken this way.
_MOST_CHUNKED_BYTES = 10_010_000

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "resort.settings")
require_sound_settings()
_django = get_wsgi_application()
connection_created.connect(limit_waiting)
# Loads every page before gunicorn forks, and keeps the garbage collector from copying that into each worker.
reverse("dashboard")
gc.freeze()


def application(environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
    """Django takes a chunked body, which has no stated length, for an empty one."""
    if "HTTP_TRANSFER_ENCODING" in environ and not environ.get("CONTENT_LENGTH"):
        body = environ["wsgi.input"].read(_MOST_CHUNKED_BYTES + 1)
        # The access middleware then refuses one that is too long, as it does any other.
        length = len(body) if len(body) <= _MOST_CHUNKED_BYTES else sys.maxsize
        environ.update({"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(length)})
    return _django(environ, start_response)
