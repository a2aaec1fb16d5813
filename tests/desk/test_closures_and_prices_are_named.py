"""A closure names the stays that it concerns, and a block's changes name its price."""

from decimal import Decimal as D

import pytest

from tests.support.desk import hold_block, room_type, sell, stay_request
from tests.support.files import day
from tests.support.forms import press

pytestmark = pytest.mark.usefixtures("rates")


def test_a_closure_names_the_stays_on_its_nights(as_role):
    manager = as_role("manager")
    inside = sell(stay_request(4, 2))
    leaving = sell(stay_request(3, 2))
    other_type = sell(stay_request(5, 1, "STE"))
    closure = {
        "reason": "Roof",
        "first_night": day(5),
        "last_night": day(6),
        "room_type": room_type("DBL").pk,
    }
    asked = press(manager, manager.get("/settings/closures/new/"), "Save", **closure)
    assert f"{inside.reservation.reference}, {inside}, has a night that is closed." in asked.text
    assert leaving.reservation.reference not in asked.text
    assert other_type.reservation.reference not in asked.text


def test_a_blocks_changes_show_the_old_and_the_new_price(as_role):
    manager = as_role("manager")
    block = hold_block(2, nightly_price=D(70))
    typed = {"lines-0-nightly_price": 45, "per_person": "on", "single_supplement": 15}
    saved = press(manager, manager.get(f"/groups/{block.pk}/edit/"), "Hold these rooms", **typed)
    new, old = [entry.text for entry in saved.context["trail"]]
    assert "at €70.00 a night" in old
    assert "at €45.00 per person" in new and "The single supplement is €15.00." in new
