"""A group changes its dates or price, is late with its names, or cancels."""

from decimal import Decimal as D

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from billing.models import Line
from reservations.groups.blocks import release_block, reservation_in
from reservations.models import Block, ChildBand, Night, RatePlan, Stay
from resort.workflows import group_cancellation
from resort.workflows.cancellation import release_with_fees
from resort.workflows.check_in import check_in
from resort_core.refusals import Refusal
from tests.desk.test_selling_pages import booking_form
from tests.support.bills import set_terms
from tests.support.desk import (
    change,
    free,
    hold_block,
    pass_time,
    prices,
    room,
    sell,
    set_calendar,
    stay_request,
)
from tests.support.files import day
from tests.support.forms import fields_of, notes_on, press

pytestmark = pytest.mark.usefixtures("books")


@pytest.fixture
def manager(as_role):
    return as_role("manager")


def pick_up(block, *dates, name="Ada Example", **more):
    return sell(stay_request(*dates or (20, 2), **more), name=name, reservation=reservation_in(block))


def edit(client, block, line=None, **typed):
    typed |= {f"lines-0-{name}": value for name, value in (line or {}).items()}
    return press(client, client.get(f"/groups/{block.pk}/edit/"), "Hold these rooms", **typed)


def dates_of(stay):
    stay.refresh_from_db()
    return (stay.arrival - day(0)).days, (stay.departure - day(0)).days


def test_block_change_reaches_pickups(manager):
    block = hold_block(10, nightly_price=D(70))
    whole, late, own = pick_up(block), pick_up(block, 21, 1), pick_up(block, nightly_price=D(50))
    asked = edit(manager, block, {"arrival": day(21), "departure": day(23), "nightly_price": 80})
    assert "Do the pickups follow?" in asked.text
    assert "€160.00" in asked.text
    assert (dates_of(whole), prices(whole)) == ((20, 22), [70, 70])

    done = press(manager, asked, "They follow the block")
    assert notes_on(done, "success") == ["3 pickups followed the block."]
    assert [dates_of(stay) for stay in (whole, late, own)] == [(21, 23), (22, 23), (21, 23)]
    assert [prices(stay) for stay in (whole, late, own)] == [[80, 80], [80], [50, 50]]
    assert [free(20), free(21), free(22)] == [10, 0, 0]
    again = press(manager, asked, "They follow the block")
    assert (notes_on(again, "success"), dates_of(whole)) == ([], (21, 23))


def test_the_question_waits_on_the_blocks_page_until_it_is_answered(manager):
    block = hold_block(1, nightly_price=D(70))
    stay = pick_up(block)
    assert "follow" not in edit(manager, block, notes="Tenors").text
    asked = edit(manager, block, {"nightly_price": 80})
    assert "Say whether they follow" in manager.get(f"/groups/{block.pk}/").text
    assert "Say whether they follow" not in press(manager, asked, "They stay as booked").text
    assert prices(stay) == [70, 70]
    press(manager, edit(manager, block, {"nightly_price": 90}), "They follow the block")
    assert prices(stay) == [90, 90]


def test_two_changes_add_up_and_a_pickup_moved_by_hand_keeps_its_dates(manager):
    block = hold_block(3)
    first, second = pick_up(block), pick_up(block)
    stale = edit(manager, block, {"arrival": day(25), "departure": day(27)})
    asked = edit(manager, block, {"departure": day(28)})
    change(second, arrival=day(26), departure=day(27))
    assert "nothing more was saved" in press(manager, stale, "They follow the block").text
    press(manager, asked, "They follow the block")
    assert [dates_of(first), dates_of(second)] == [(25, 28), (26, 27)]


def test_a_pickup_that_cannot_follow_is_named_and_moves_nobody(manager):
    block = hold_block(2)
    locked = pick_up(block, name="Locked Guest", room_id=room("101"), is_locked=True)
    loose = pick_up(block, room_id=room("102"))
    others = [sell(stay_request(30, room_id=room(number))) for number in ("101", "102")]
    done = press(
        manager, edit(manager, block, {"arrival": day(30), "departure": day(32)}), "They follow the block"
    )
    assert "Locked Guest" in notes_on(done, "error")[0]
    assert [dates_of(locked), dates_of(loose), loose.room] == [(20, 22), (30, 32), None]
    assert [Stay.objects.get(pk=other.pk).room.number for other in others] == ["101", "102"]


def test_following_a_shorter_block_shows_its_fee_and_takes_its_plan(manager, rates):
    set_terms(fee_percent=50, free_days=None)
    block = hold_block(2, nights=3)
    stay = pick_up(block, 20, 3)
    asked = edit(manager, block, {"departure": day(22)})
    assert "a fee of €50.00" in asked.text
    press(manager, asked, "They follow the block", waive="Our mistake")
    assert sum(line.amount for line in Line.objects.all()) == 0
    cheaper = RatePlan.objects.create(name="Group", parent=rates, adjust_amount=-25)
    press(manager, edit(manager, block, plan=cheaper.pk), "They follow the block")
    assert prices(stay) == [75, 75]


def test_pickup_after_release(as_role, clock):
    block = hold_block(2, release=2, nightly_price=D(70))
    pass_time(clock, days=3)
    clerk = as_role("front_desk")
    address = f"/reservations/new/?block={block.pk}"
    assert "still has its agreed price" in clerk.get(address).text
    clerk.post(address, booking_form(clerk, address))
    assert prices(Stay.objects.get()) == [70, 70]

    def upload(**answer):
        file = SimpleUploadedFile("list.csv", b"Name\nBo Li\n")
        return clerk.post(f"/groups/{block.pk}/rooming-list/", {"file": file} | answer, follow=True)

    asked = upload()
    assert "at the agreed price" in asked.text
    upload(accepted=asked.context["question"].token)
    assert [prices(stay) for stay in Stay.objects.all()] == [[70, 70]] * 2
    assert "at the plan’s price: 2 nights" in " ".join(clerk.get(address).text.split())


def test_a_released_block_has_its_price_but_no_claim_to_rooms():
    block = hold_block(2, nightly_price=D(70))
    release_block(block=block, user=None)
    sell(*[stay_request(20)] * 10)
    with pytest.raises(Refusal, match="sold out"):
        pick_up(block)


def test_a_block_with_a_price_per_person(manager):
    ChildBand.objects.create(up_to_age=13, percent=50)
    block = hold_block(5, nightly_price=D(70))
    before = pick_up(block)
    asked = edit(manager, block, {"nightly_price": 45}, per_person="on", single_supplement=15)
    parties = [{"adults": 2}, {"adults": 1}, {"adults": 2, "child_ages": (9,)}]
    assert [prices(pick_up(block, **party))[0] for party in parties] == [90, 60, D("112.50")]
    change(before, adults=1)
    assert prices(before) == [70, 70]
    assert "per person" in press(manager, asked, "They follow the block").text
    change(before, adults=2)
    assert prices(before) == [90, 90]


def test_cancel_whole_group(manager):
    set_terms(fee_percent=50, free_days=30)
    block = hold_block(5, nightly_price=D(70))
    booked = [pick_up(block), pick_up(block, 21, 1)]
    address = f"/groups/{block.pk}/cancel/"
    assert address in manager.get(f"/groups/{block.pk}/").text
    asked = manager.get(address)
    assert all(fee in asked.text for fee in ("€70.00", "€35.00", "€105.00"))

    booked.append(pick_up(block))
    asked = press(manager, asked, "Cancel the group")
    assert ("€175.00" in asked.text, free(20)) == (True, 5)
    done = press(manager, asked, "Cancel the group")
    assert notes_on(done, "success") == ["The group is cancelled, with 3 rooms. Fees: €175.00."]
    assert {Stay.objects.get(pk=stay.pk).status for stay in booked} == {"cancelled"}
    assert (free(20), free(21), sum(line.amount for line in Line.objects.all())) == (10, 10, 175)
    assert notes_on(press(manager, asked, "Cancel the group"), "success") == []
    assert prices(pick_up(Block.objects.get())) == [100, 100]


def test_cancelling_a_group_can_waive_the_fees_and_leaves_guests_in_the_house(manager):
    set_terms(fee_percent=100, free_days=None)
    block = hold_block(3, arrival=0)
    inside, expected = pick_up(block, 0, 2), pick_up(block, 0, 2)
    check_in(stay=inside, user=None, accept_dirty=True)
    asked = manager.get(f"/groups/{block.pk}/cancel/")
    assert "1 room is in the house" in asked.text
    press(manager, asked, "Cancel the group", waive="Storm")
    assert [Stay.objects.get(pk=stay.pk).status for stay in (inside, expected)] == ["in_house", "cancelled"]
    assert sum(line.amount for line in Line.objects.all()) == 0


def test_a_large_group_is_cancelled_in_short_transactions_and_can_be_finished(manager, monkeypatch):
    block = hold_block(5)
    for _ in range(5):
        pick_up(block)
    monkeypatch.setattr(group_cancellation, "BATCH_STAYS", 2)
    sizes = []

    def cancel_then_crash(ledger, batch, **options):
        sizes.append(len(batch))
        if len(sizes) == 2:
            raise SystemExit
        return release_with_fees(ledger, batch, **options)

    monkeypatch.setattr(group_cancellation, "release_with_fees", cancel_then_crash)
    address = f"/groups/{block.pk}/cancel/"
    with pytest.raises(SystemExit):
        press(manager, manager.get(address), "Cancel the group")
    assert "3 rooms are still booked" in manager.get(f"/groups/{block.pk}/").text
    press(manager, manager.get(address), "Cancel the group")
    assert (sizes, Night.objects.filter(released_on=None).count()) == ([2, 2, 2, 1], 0)


def test_a_cancelled_group_can_hold_rooms_again(manager):
    block = hold_block(2, nightly_price=D(70))
    press(manager, manager.get(f"/groups/{block.pk}/cancel/"), "Cancel the group")
    edit(manager, block, release_on=day(5))
    assert (free(20), prices(pick_up(Block.objects.get()))) == (8, [70, 70])


def test_a_new_block_that_is_changed_after_going_back_is_not_taken_for_the_first(manager, rates):
    set_calendar(20, 22, price=D(90))
    line = {"room_type": stay_request().room_type_id, "arrival": day(20), "departure": day(22), "rooms": 2}
    form = fields_of(manager.get("/groups/new/"), "Hold these rooms")
    form |= {f"lines-0-{name}": value for name, value in line.items()}
    form |= {"name": "Choir", "plan": rates.pk, "release_on": day(10)}
    manager.post("/groups/new/", form)
    assert "sent before with other entries" in manager.post("/groups/new/", form | {"name": "Band"}).text
    assert Block.objects.count() == 1
