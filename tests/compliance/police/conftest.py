import pytest

from tests.support.occupants import in_country
from tests.support.police import load_small_tables


@pytest.fixture
def italy(rates):
    """The clock says 11:00 on the 10th of June, and the small tables are loaded."""
    hotel = in_country("IT")
    load_small_tables()
    return hotel
