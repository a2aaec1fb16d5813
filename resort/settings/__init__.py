"""Django's settings: `installation` has those that come from the environment, and `fixed` the rest.

They load before any app, so they import nothing of Resort but `resort_core.data_folder`.
"""

import django_stubs_ext

from resort.settings.fixed import *  # noqa: F403
from resort.settings.installation import *  # noqa: F403

django_stubs_ext.monkeypatch()
