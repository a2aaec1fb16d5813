"""Installed away from the checkout, with only the dependencies that it declares."""

import shutil
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from tests.support.files import ROOT
from tests.support.installation import Installation

pytestmark = pytest.mark.own_database


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    copy = tmp_path_factory.mktemp("source") / "resort"
    shutil.copytree(
        ROOT, copy, ignore=shutil.ignore_patterns(".venv", ".git", ".*_cache", "__pycache__", "dist")
    )
    return copy


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


def wheel(source):
    run(sys.executable, "-m", "build", "--wheel", source)
    return next((source / "dist").glob("*.whl"))


def git_url(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "Test"]):
        run("git", *command, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_it_runs_with_its_templates_and_static_files(source, programs, tmp_path, package):
    run(programs / "pip", "uninstall", "--yes", "resort")
    run(
        programs / "pip", "install", "--no-compile", "--constraint", ROOT / "constraints.txt", package(source)
    )
    resort = Installation(tmp_path, programs / "resort")
    resort.set_up()
    assert "Inquiry scores" in resort.run("nightly").stdout
    with resort.serving() as server:
        assert "Test Resort" in urlopen(server.url).read().decode()
        with pytest.raises(HTTPError) as closed:
            urlopen(f"{server.url}/book/de/")
        assert "Die Onlinebuchung ist geschlossen" in closed.value.read().decode()
        for name in (
            "resort.css",
            "site/site.css",
            "icons.svg",
            "forecasting/forecast-chart.js",
            "plotly/plotly.min.js",
        ):
            assert len(urlopen(f"{server.url}/static/{name}").read()) > 500
