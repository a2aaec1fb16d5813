"""Each action on a stay has one function. The steps below it move no money, so few may call them."""

import ast
from collections import defaultdict
from decimal import Decimal

import pytest

from billing.models import Line
from billing.night_postings import post_tonight
from reservations.models import Stay
from reservations.pricing.stay_request import ANY_ROOM
from resort.workflows.check_in import undo_check_in
from resort.workflows.check_out import check_out, undo_check_out
from resort.workflows.stay_billing import editing_with_bill
from resort.workflows.stay_change import add_room, amended_request
from tests.support.bills import arrive, balance, folio_of, set_terms
from tests.support.conventions import modules
from tests.support.desk import pass_time, room, room_type, see_off, sell, stay_request

WORKFLOWS = "resort/workflows"
ACTIONS = {
    "check_in": "check_in",
    "undo_check_in": "check_in",
    "check_out": "check_out",
    "undo_check_out": "check_out",
    "cancel": "cancellation",
    "mark_no_show": "cancellation",
    "reinstate": "cancellation",
    "change_stay": "stay_change",
    "add_room": "stay_change",
    "change_dates": "reservation_dates",
    "cancel_group": "group_cancellation",
}
# A further caller must bill what it does, or say in a comment why there is nothing to bill.
STEPS = {
    "set_in_house": {f"{WORKFLOWS}/check_in.py", "reservations/sales/new_reservation.py"},
    "set_expected_again": {f"{WORKFLOWS}/check_in.py"},
    "set_departed": {f"{WORKFLOWS}/check_out.py"},
    "set_in_house_again": {f"{WORKFLOWS}/check_out.py"},
    "set_cancelled": {f"{WORKFLOWS}/cancellation.py", f"{WORKFLOWS}/portal_bookings/stays.py"},
    "set_no_show": {f"{WORKFLOWS}/cancellation.py"},
    "set_reinstated": {f"{WORKFLOWS}/cancellation.py", f"{WORKFLOWS}/online_confirmation.py"},
    "set_block_cancelled": {f"{WORKFLOWS}/group_cancellation.py"},
    "save_change": {
        f"{WORKFLOWS}/planned_change.py",
        f"{WORKFLOWS}/online_confirmation.py",
        f"{WORKFLOWS}/portal_bookings/stays.py",
    },
    "save_further_room": {f"{WORKFLOWS}/stay_change.py"},
    "save_with_costs": {f"{WORKFLOWS}/stay_change.py", f"{WORKFLOWS}/reservation_dates.py"},
    "release_with_fees": {
        f"{WORKFLOWS}/{name}.py" for name in ("cancellation", "group_cancellation", "online_cancellation")
    },
    "move_rooms": {f"{WORKFLOWS}/reservation_dates.py", f"{WORKFLOWS}/online_date_change.py"},
}


def functions_named(name):
    """By file, outside the views, which are named for their pages."""
    return {
        path: node
        for path, tree in modules().items()
        for node in tree.body
        if isinstance(node, ast.FunctionDef) and node.name == name and "/views/" not in path
    }


def test_each_action_is_defined_once():
    found = {action: list(functions_named(action)) for action in ACTIONS}
    assert found == {action: [f"{WORKFLOWS}/{module}.py"] for action, module in ACTIONS.items()}


def test_a_step_takes_the_open_lock_or_ledger():
    for step in STEPS:
        [function] = functions_named(step).values()
        assert ast.unparse(function.args.args[0].annotation) in ("LockedHotel", "Ledger"), step


def test_only_their_actions_call_the_steps():
    users = defaultdict(set)
    for path, tree in modules().items():
        for node in ast.walk(tree):
            name = getattr(node, "id", None) or getattr(node, "attr", None)
            if name in STEPS:
                users[name].add(path)
    assert users == STEPS


@pytest.mark.parametrize("nights", [0, 2])
def test_a_walk_in_and_a_further_room_leave_nothing_unposted(books, nights):
    price = {"nightly_price": Decimal(40)} if nights == 0 else {}
    walk_in = sell(stay_request(0, nights, **price), check_in=True)
    further = add_room(reservation=walk_in.reservation, stay_request=stay_request(0, 2), user=None)
    for stay in (walk_in, further):
        with editing_with_bill(stay, None, None):
            pass
    assert not Line.objects.exists()


def test_the_bill_of_a_check_out_still_holds_once_it_is_undone(books, clock):
    set_terms(early_percent=50)
    stay = arrive(3)
    pass_time(clock, days=1)
    see_off(stay=stay)
    billed = list(Line.objects.values_list("item", "amount"))
    assert sum(amount for _, amount in billed) == 200

    undo_check_out(stay=stay, user=None)
    with editing_with_bill(stay, None, None):
        assert stay.status == Stay.Status.IN_HOUSE
    check_out(stay=stay, user=None)
    assert list(Line.objects.values_list("item", "amount")) == billed


def test_undoing_a_check_in_takes_tonight_off_the_bill(books):
    stay = arrive()
    post_tonight(owner=stay.reservation, user=None)
    assert balance(folio_of(stay)) == 100
    undo_check_in(stay=stay, user=None)
    assert balance(folio_of(stay)) == 0


def test_another_type_ends_an_upgrade_and_needs_another_room(rates):
    suite = room_type("STE").pk
    upgraded = sell(stay_request(upgrade_type_id=suite, room_id=room("201")))
    same_type = amended_request(upgraded, {"adults": 1})
    assert (same_type.adults, same_type.upgrade_type_id, same_type.room_id) == (1, suite, room("201"))
    other_type = amended_request(upgraded, {"room_type_id": suite})
    assert (other_type.upgrade_type_id, other_type.room_id) == (None, ANY_ROOM)
    assert amended_request(sell(stay_request()), {"room_type_id": suite}).room_id is None
