import re
from importlib.metadata import version

import pytest

from resort.settings import validation
from tests.support.installation import Installation

pytestmark = pytest.mark.own_database


@pytest.mark.parametrize(
    ("command", "given", "empty"),
    [
        ("serve", {"EMAIL_URL": "smtp://127.0.0.1:1"}, {"EMAIL_FROM": ""}),
        ("migrate", {"EMAIL_URL": "smtp://127.0.0.1:1"}, {"EMAIL_FROM": " "}),
        ("migrate", {"STRIPE_SECRET_KEY": "sk_test_1"}, {"STRIPE_WEBHOOK_SECRET": ""}),
    ],
)
def test_empty_setting_is_missing(tmp_path, command, given, empty):
    result = Installation(tmp_path, **given, **empty).run(command, "--help", check=False)
    assert result.returncode == 1
    assert result.stderr == f"{min(empty)} is missing or empty. It is needed, because {min(given)} is set.\n"


def test_an_empty_setting_takes_its_default(tmp_path):
    names = ("API_RATE", "BACKUPS_KEPT", "RESORT_BIND", "STRIPE_API_URL", "TRUSTED_PROXIES")
    resort = Installation(tmp_path, **dict.fromkeys(names, ""))
    shown = resort.python(f"from django.conf import settings; print([getattr(settings, n) for n in {names}])")
    assert shown.startswith(
        "[600, 14, '127.0.0.1:8000', 'https://api.stripe.com', [IPv4Network('127.0.0.0/8')"
    )


def test_the_version_is_resorts_own(installation):
    assert installation.run("--version").stdout == f"Resort {version('resort')}\n"


MISTAKES = {
    "RESORT_URL": "hotel.example",
    "RESORT_BIND": "127.0.0.1:web",
    "TRUSTED_PROXIES": "127.0.0.1, proxy",
    "CALENDAR_NETWORKS": "10.0.0.1/8",
    "API_RATE": "many",
    "DATABASE_URL": "postgress://user:hunter2@127.0.0.1/name",
    "BACKUPS_KEPT": "1.5",
    "REDIS_URL": "127.0.0.1:6379",
    "EMAIL_URL": "smtp://user:hunter2@127.0.0.1:mail",
    "EMAIL_FROM": "",
    "IMAP_URL": "pop3://user:hunter2@127.0.0.1",
    "STRIPE_API_URL": "https://",
}


def test_check_lists_every_mistake_and_quotes_no_password(tmp_path):
    result = Installation(tmp_path, **MISTAKES).run("check", check=False)
    assert result.returncode == 1
    assert set(re.findall(r"\(resort\.(\w+)\) \1 ", result.stderr)) == set(MISTAKES)
    assert "hunter2" not in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize("command", ["serve", "run web", "backup"])
def test_nothing_starts_with_a_mistake(tmp_path, command):
    result = Installation(tmp_path, **MISTAKES).run(*command.split(), check=False)
    assert result.returncode == 1
    assert [line.split()[0] for line in result.stderr.splitlines()] == list(MISTAKES)


def test_an_unusable_data_folder_is_named(tmp_path):
    (tmp_path / "home").touch()
    for command in ("check", "serve"):
        result = Installation(tmp_path).run(command, check=False)
        assert result.returncode == 1
        assert result.stderr.startswith("RESORT_HOME")


@pytest.mark.parametrize(
    "url", ["redis://", "redis://:secret@/1", "rediss://host:6380/0", "redis+socket:///run/r"]
)
def test_a_broker_is_named_in_any_way_that_celery_reads(url):
    assert validation.redis_server(url) == url
