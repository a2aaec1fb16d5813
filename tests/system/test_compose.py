"""No Docker engine is needed: Compose resolves the file, and its commands run as plain processes."""

import json
import os
import secrets
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
import requests

from tests.support.files import ROOT
from tests.support.installation import Installation
from tests.support.services import free_port, new_database, wait_for

pytestmark = pytest.mark.own_database
REQUIRED = {
    "SECRET_KEY": secrets.token_urlsafe(50),
    "POSTGRES_PASSWORD": "x",
    "RESORT_URL": "https://pms.example",
}


@pytest.fixture
def resolve():
    own = ROOT / ".venv/compose/bin/docker-compose"
    program = [own] if own.exists() else ["docker", "compose"]
    if not shutil.which(program[0]) or subprocess.run([*program, "version"], capture_output=True).returncode:
        pytest.skip("Docker Compose is not installed; see docs/development.md")

    def run(variables):
        command = [*program, f"--env-file={os.devnull}", "config", "--format=json"]
        env = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ} | variables
        return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)

    return run


def test_there_is_no_default_secret(resolve):
    for name in REQUIRED:
        assert f"Set {name} in .env" in resolve(REQUIRED | {name: ""}).stderr


def test_the_services_commands_and_health_checks_work(resolve, tmp_path, postgres_port, redis_port):
    services, bind = json.loads(resolve(REQUIRED).stdout)["services"], f"127.0.0.1:{free_port()}"
    assert [name for name, service in services.items() if "ports" in service] == ["web"]
    here = {"DATABASE_URL": new_database(postgres_port), "REDIS_URL": f"redis://127.0.0.1:{redis_port}/1"}
    here |= {"RESORT_BIND": bind, "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    resort = Installation(tmp_path, **services["web"]["environment"] | here)
    ours = {name: services[name] for name in ("web", "general", "training", "beat")}

    def is_healthy(name):
        return not subprocess.run(
            ours[name]["healthcheck"]["test"][1:], env=resort.env, capture_output=True
        ).returncode

    resort.run(*services["migrate"]["command"][1:])
    assert resort.run("setup_link").stdout.startswith("https://pms.example/setup/?token=")
    assert "no issues" in resort.run("check", "--deploy", "--fail-level=WARNING").stdout
    resort.set_up()
    assert not is_healthy("web") and not is_healthy("general")
    with ExitStack() as running:
        for service in ours.values():
            assert (
                service["command"][0] == "resort" and service["environment"] == services["web"]["environment"]
            )
            running.callback(running.enter_context(resort.start(*service["command"][1:])).terminate)
        wait_for(lambda: requests.get(f"http://{bind}/health/").ok, "health", ignore=requests.ConnectionError)
        assert all(map(is_healthy, ours))
        proxied = {"Host": "pms.example", "X-Forwarded-Proto": "https"}
        assert (
            "max-age"
            in requests.get(f"http://{bind}/sign-in/", headers=proxied).headers["Strict-Transport-Security"]
        )
        assert (
            requests.get(f"http://{bind}/", allow_redirects=False).headers["Location"]
            == "https://pms.example/"
        )
        wait_for(lambda: list(resort.home.glob("backups/nightly-*.zip")), "the nightly backup")
