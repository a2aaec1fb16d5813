"""The `resort` command."""

import gc
import os
import signal
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from resort.settings_check import require_sound_settings
from resort_core.data_folder import DEMO_MARKER


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "resort.settings"
    arguments = sys.argv[1:]
    # Starting and migrating make many objects that stay, and collecting at the usual rate only delays them.
    gc.set_threshold(20_000)
    # Leave through Python's own clean-up, so that half-done work and scratch folders are removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if arguments in (["--version"], ["version"]):
            print(f"Resort {version('resort')}")
        elif arguments[:1] == ["demo"]:
            _run_in_demo_home(arguments)
        else:
            _run(arguments)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        sys.exit(130)


def _run(arguments: list[str]) -> None:
    # `check` reports the same mistakes, together with all others.
    if arguments[:1] != ["check"]:
        require_sound_settings()
    execute_from_command_line(["resort", *arguments])


def _run_in_demo_home(arguments: list[str]) -> None:
    """The folder is chosen before the settings load, so a real property's is never opened."""
    with tempfile.TemporaryDirectory(prefix="resort-demo-") as folder:
        (Path(folder) / DEMO_MARKER).touch()
        os.environ["RESORT_HOME"] = folder
        _run(arguments)
