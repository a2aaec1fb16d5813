"""The data folder, RESORT_HOME."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

# A folder with this file is a demo's. The file's text is the label shown on every page.
DEMO_MARKER = "demo.txt"
# A demo moves a history by whole weeks, which can leave its day up to three days off the calendar.
# This file holds that number of days.
DEMO_SHIFT = "demo-shift.txt"
# Whatever could lead a demo to a real property's servers.
_OUTSIDE_SERVICES = (
    "DATABASE_URL",
    "REDIS_URL",
    "SECRET_KEY",
    "RESORT_URL",
    "EMAIL_",
    "IMAP_",
    "STRIPE_",
    "CELERY_",
    "CALENDAR_",
    "BACKUP",
)


def open_home() -> Path:
    """Creates the folder if need be. A demo's also clears the environment of outside services."""
    home = Path(os.environ.get("RESORT_HOME") or "~/.resort").expanduser().resolve()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        for name in ("broker", "locks"):
            (home / name).mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"RESORT_HOME ({home}) cannot be used: {error.strerror}") from None
    if (home / DEMO_MARKER).exists():
        for name in list(os.environ):
            if name.startswith(_OUTSIDE_SERVICES):
                del os.environ[name]
    return home


def secret_key(home: Path) -> str:
    path = home / "secret_key"
    if not path.exists():
        # Linking a finished file lets processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=home) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()


def private_file(path: Path) -> Path:
    """Creates the file for its owner's eyes only, whatever the folder allows."""
    if not path.exists():
        path.touch(mode=0o600)
    return path
