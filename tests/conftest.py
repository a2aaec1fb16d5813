import gc
import os
import shutil
import sys
from contextlib import contextmanager
from datetime import UTC, datetime
from decimal import Decimal
from types import SimpleNamespace

import pytest
from django.conf import settings
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from billing.models import BillingSettings
from online import request_counts
from reservations.inventory.rooms import TypeAndRooms
from reservations.models import RatePlan
from resort.workflows.first_setup import set_up
from resort_core.models import Property
from resort_core.money import smallest_unit
from resort_core.staff.accounts import add_staff
from resort_core.staff.roles import Role
from tests.support import services
from tests.support.bills import reconcile
from tests.support.channex import channex  # noqa: F401
from tests.support.desk import set_calendar
from tests.support.files import import_file, write_csv
from tests.support.installation import PASSWORD, Installation
from tests.support.mail_server import mail_server

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
hypothesis_settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Nothing may skip in CI. {report.longrepr[-1]}"
    return report


def pytest_collection_finish():
    """Collecting imports every library. Their objects stay, and the collector need not look at them again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_collection_modifyitems(items):
    """The run on PostgreSQL need not repeat the tests that touch no database."""
    if os.environ.get("TEST_DATABASE") == "postgresql":
        uses_database = {"db", "transactional_db"}
        items[:] = [
            i for i in items if uses_database & set(i.fixturenames) or i.get_closest_marker("django_db")
        ]


@contextmanager
def _service(variable, start, program, name):
    if variable in os.environ:
        yield int(os.environ[variable])
    elif program:
        with start() as server:
            yield server.port
    else:
        pytest.skip(f"{name} is not installed")


@pytest.fixture(scope="session")
def postgres_port():
    with _service("TEST_POSTGRES_PORT", services.postgres, services.find_initdb(), "PostgreSQL") as port:
        yield port


@pytest.fixture(scope="session")
def redis_port():
    with _service("TEST_REDIS_PORT", services.redis_server, shutil.which("redis-server"), "Redis") as port:
        yield port


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request, django_db_modify_db_settings_parallel_suffix):
    if "postgresql" in settings.DATABASES["default"]["ENGINE"]:
        settings.DATABASES["default"]["PORT"] = request.getfixturevalue("postgres_port")
        # A ruinous query plan must fail its test, not hang the run.
        settings.DATABASES["default"]["OPTIONS"] = {"options": "-c statement_timeout=60s"}


@pytest.fixture(autouse=True)
def forget_earlier_tests():
    """A process remembers these by ids and times, which repeat from one test's database to the next."""
    request_counts._counts.clear()
    if training := sys.modules.get("inquiries.scorer_runs"):
        training._load.cache_clear()


@pytest.fixture
def clock(monkeypatch):
    """Set `clock.now` to move the product's time."""
    clock = SimpleNamespace(now=datetime(2025, 6, 10, 10, tzinfo=UTC))
    monkeypatch.setattr("django.utils.timezone.now", lambda: clock.now)
    return clock


@pytest.fixture
def hotel(db, clock):
    """Ten doubles and two suites in Lisbon."""
    hotel = Property(name="Test Resort", time_zone="Europe/Lisbon", currency="EUR", country="PT")
    doubles = TypeAndRooms("DBL", "Double", [str(number) for number in range(101, 111)])
    rooms = [doubles, TypeAndRooms("STE", "Suite", ["201", "202"])]
    set_up(hotel, rooms, username="manager", name="Test manager", password=PASSWORD)
    return hotel


@pytest.fixture
def rates(hotel):
    """The standard plan: 100 for a double and 200 for a suite, from last week for 400 nights."""
    for code, price in (("DBL", 100), ("STE", 200)):
        set_calendar(-7, 400, types=[code], price=Decimal(price))
    return RatePlan.objects.get()


@pytest.fixture
def staff(hotel, django_user_model):
    """One user for each role, whose username is the role."""
    for role in list(Role)[1:]:
        add_staff(username=role, name=f"Test {role}", role=role, password=PASSWORD, by=None)
    return {user.role: user for user in django_user_model.objects.all()}


@pytest.fixture
def as_role(client, staff):
    def sign_in(role):
        client.force_login(staff[role], backend="django.contrib.auth.backends.ModelBackend")
        return client

    return sign_in


@pytest.fixture
def load(hotel, tmp_path):
    """Imports rows, and returns the report."""
    return lambda rows, kind="reservations", **options: import_file(
        write_csv(tmp_path / "rows.csv", rows), kind, **options
    )


@pytest.fixture
def installation(tmp_path):
    return Installation(tmp_path)


@pytest.fixture
def books(rates):
    """Ready to invoice. Whatever the test does, the books must reconcile afterwards."""
    BillingSettings.objects.create(
        legal_name="Test Resort Lda", address="Rua 1\nLisboa", bank_details="IBAN PT00"
    )
    yield
    reconcile(smallest_unit(Property.current().currency))


@pytest.fixture
def smtp(settings):
    with mail_server() as inbox:
        settings.SENDS_MAIL, settings.DEFAULT_FROM_EMAIL = True, "desk@example.com"
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", inbox.port
        yield inbox
