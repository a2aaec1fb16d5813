import pytest

from billing.models import BillingSettings
from resort_core.models import Property
from tests.support.bank import OUR_IBAN


@pytest.fixture
def bank(books):
    """A German hotel with an account."""
    Property.objects.update(country="DE")
    BillingSettings.objects.update(iban=OUR_IBAN, bic="COBADEFFXXX", bank_details="")
