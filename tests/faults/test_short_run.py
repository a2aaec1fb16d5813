import shutil

import pytest

from tests.faults.deployments import embedded, production
from tests.faults.run import run
from tests.support.services import find_initdb

pytestmark = [pytest.mark.own_database, pytest.mark.alone]


@pytest.mark.parametrize("deployment", [production, embedded])
def test_nothing_is_lost_when_each_fault_strikes_once(deployment, tmp_path):
    if deployment is production and not (find_initdb() and shutil.which("redis-server")):
        pytest.skip("PostgreSQL or Redis is not installed")
    figures, wrongs = run(deployment, tmp_path, rounds=1)
    assert wrongs == [], figures
