from importlib.metadata import version

import pytest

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
