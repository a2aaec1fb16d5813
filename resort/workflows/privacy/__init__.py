"""One guest's data: finding it, exporting it and erasing it, by the marks of `resort_core.personal_data`.

It may import every app.
"""

from resort.workflows.privacy.erasure import Erasure, erase_guest
from resort.workflows.privacy.export import export_guest

__all__ = ["Erasure", "erase_guest", "export_guest"]
