"""Loads each folder's `audit_events`, so that every process can read them."""

from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules

import compliance

for _folder in iter_modules(compliance.__path__, "compliance."):
    if _folder.ispkg and find_spec(f"{_folder.name}.audit_events"):
        import_module(f"{_folder.name}.audit_events")
