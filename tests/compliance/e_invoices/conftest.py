import pytest

from tests.api.conftest import api  # noqa: F401  (a fixture)
from tests.support.bills import arrive, folio_of, invoice, post, set_tax


@pytest.fixture
def issue(books):
    set_tax("spa", 22)
    folio = folio_of(arrive())

    def issue(buyer, price=122, kind="spa"):
        post(folio, price, kind)
        return invoice(folio, buyer=buyer)

    return issue


@pytest.fixture
def desk(as_role):
    return as_role("front_desk")
