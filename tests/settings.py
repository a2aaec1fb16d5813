"""The product's settings, on a scratch folder and never on a real property's servers."""

import atexit
import os
import shutil
import tempfile

_home = os.environ["RESORT_HOME"] = tempfile.mkdtemp(prefix="resort-test-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
# Test processes run side by side, and would otherwise each take every core.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
for _name in (
    "DATABASE_URL",
    "REDIS_URL",
    "RESORT_URL",
    "SECRET_KEY",
    "EMAIL_URL",
    "IMAP_URL",
    "STRIPE_SECRET_KEY",
    "TRUSTED_PROXIES",
    "BACKUP_FOLDER",
    "BACKUPS_KEPT",
    "CALENDAR_NETWORKS",
    "API_RATE",
):
    os.environ.pop(_name, None)
if os.environ.get("TEST_DATABASE") == "postgresql":
    # conftest.py fills in the port, once the server is up.
    os.environ["DATABASE_URL"] = "postgres://postgres@127.0.0.1:1/postgres"

from resort.settings import *  # noqa: E402, F403
from resort.settings import DATABASES  # noqa: E402

if not os.environ.pop("DATABASE_URL", None):
    # A file, because locking and threads behave differently in memory.
    DATABASES["default"]["TEST"] = {"NAME": f"{_home}/test.sqlite3"}
DATABASES["default"]["CONN_MAX_AGE"] = 0
# A backup needs a transaction of its own, so tests/system makes them.
BACKUPS_KEPT = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
