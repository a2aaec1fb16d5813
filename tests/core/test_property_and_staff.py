from datetime import time

import pytest

from resort_core import audit
from resort_core.forms.property import PropertyForm
from resort_core.models import Property
from resort_core.property_edits import save_property_settings
from resort_core.staff.accounts import change_staff, reset_sign_in
from tests.support.installation import PASSWORD


def history(record):
    return [entry.text for entry in audit.trail(record).reverse()]


def test_an_accounts_history(staff):
    clerk = staff["front_desk"]
    reset_sign_in(clerk, PASSWORD)
    change_staff(clerk, name="Ada", email="", role="revenue", is_active=False, password="", by=None)
    assert history(clerk) == [
        "Added as Front desk",
        "Two-factor sign-in switched off",
        "Front desk, may sign in, new password",
        "Revenue manager, may not sign in",
    ]


def test_settings_that_changed_in_the_meantime_are_not_overwritten(hotel, staff):
    seen = audit.version(hotel)
    hotel.name = "First"
    save_property_settings(hotel, changed=["name", "cut_off"], user=staff["manager"], seen=seen)
    hotel.name = "Second"
    with pytest.raises(audit.ChangedSince) as refused:
        save_property_settings(hotel, changed=["name"], user=staff["manager"], seen=seen)
    assert str(refused.value) == (
        "Nothing was saved, because this changed in the meantime. "
        "Test manager at 10:00: Settings changed: name, cut_off."
    )
    assert Property.current().name == "First"


@pytest.mark.parametrize(
    ("cut_off", "errors"),
    [(time(8), {}), (time(8, 1), {"cut_off": ["Choose a time between midnight and 08:00."]})],
)
def test_the_business_day_ends_by_eight(hotel, cut_off, errors):
    assert PropertyForm(vars(hotel) | {"cut_off": cut_off}, instance=hotel).errors == errors
