"""Django's settings: `environment_variables` and `https` differ by installation, and the others do not.

They load before any app, so they import nothing of Resort but `resort_core.data_folder`.
"""

import django_stubs_ext

from resort.settings.environment_variables import *  # noqa: F403
from resort.settings.fixed import *  # noqa: F403
from resort.settings.https import *  # noqa: F403
from resort.settings.passwords_and_lockout import *  # noqa: F403

django_stubs_ext.monkeypatch()
