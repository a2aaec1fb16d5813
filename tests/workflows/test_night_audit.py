from datetime import UTC, datetime, timedelta
from decimal import Decimal as D

import pytest

from billing.ledger import Ledger
from billing.models import Folio, Line, NightAudit
from billing.night_postings import post_tonight
from reservations.models import Board, CityTax, Stay
from resort.tasks import tick
from resort.workflows.check_in import check_in, undo_check_in
from resort.workflows.check_out import Settlement, check_out
from resort.workflows.night_audit import close_day, close_overdue_days
from resort_core.models import Job, Property
from resort_core.refusals import Refusal
from tests.reservations.test_race import at_once
from tests.support.bills import (
    accounts,
    arrive,
    balance,
    folio_of,
    post,
    report,
    set_tax,
    set_terms,
    standing,
)
from tests.support.desk import change, free, pass_time, sell, stay_request
from tests.support.files import day
from tests.support.files import stay as row

pytestmark = pytest.mark.usefixtures("books")


@pytest.mark.django_db(transaction=True)
def test_audit_twice(clock, monkeypatch):
    guests = [arrive(3) for _ in range(3)]
    clock.now += timedelta(days=1)

    def killed(ledger):
        assert Line.objects.count() == 3
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(Ledger, "write_journal", killed)
        close_overdue_days()
    assert (Line.objects.count(), NightAudit.objects.count(), Property.current().business_date) == (
        0,
        0,
        day(0),
    )
    assert at_once(2, lambda: close_day(day=day(0), user=None)) == {"booked": 2}
    assert ([balance(folio_of(stay)) for stay in guests], Property.current().business_date) == (
        [100] * 3,
        day(1),
    )


def test_after_downtime_it_catches_up_day_by_day_and_then_trains(clock):
    arrive(5)
    clock.now += timedelta(days=3)
    tick()
    assert [(audit.day, audit.posted) for audit in NightAudit.objects.order_by("id")] == [
        (day(n), 100) for n in range(3)
    ]
    assert [(line.date, line.posted_on) for line in standing()] == [(day(n), day(n)) for n in range(3)]
    assert [job.key for job in Job.objects.all()] == [f"nightly:{day(3)}"]


def test_an_audit_that_fails_holds_back_the_training_and_is_shown(clock, monkeypatch, as_role):
    clock.now += timedelta(days=1)
    monkeypatch.setattr("resort.workflows.night_audit.post_stays", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        tick()
    assert not Job.objects.exists()
    assert "has not run by itself" in as_role("front_desk").get("/").text


def test_check_in_after_audit(clock, as_role):
    set_terms(fee_percent=100)
    stay = sell(stay_request(0, 3))
    pass_time(clock, days=1)
    stay.refresh_from_db()
    assert (stay.status, free(1), Line.objects.count()) == ("confirmed", 9, 0)
    assert "Has not arrived since 10 Jun" in as_role("front_desk").get("/night-audit/").text
    check_in(stay=stay, user=None)
    assert [(line.date, line.posted_on, line.amount) for line in standing()] == [(day(0), day(1), 100)]


def test_it_checks_nobody_out_and_charges_no_night_beyond_the_departure(clock, as_role):
    stay = arrive(1)
    pass_time(clock, days=3)
    assert (Stay.objects.get().status, balance(folio_of(stay))) == ("in_house", 100)
    assert "Has not left since 11 Jun" in as_role("front_desk").get("/night-audit/").text
    change(stay, departure=day(4))
    assert balance(folio_of(stay)) == 300


def test_a_guest_who_leaves_before_the_audit_pays_that_night_once(clock):
    stay = arrive(1)
    clock.now = datetime(2025, 6, 11, 1, tzinfo=UTC)
    check_out(stay=stay, user=None, settle={folio_of(stay).pk: Settlement(D(100), "cash")})
    pass_time(clock, hours=5)
    assert accounts() == accounts(day=day(0)) == {"paid:cash": 100, "revenue:lodging": -100}


def test_a_night_posted_ahead_follows_the_stay_and_is_not_posted_again(clock):
    stay = arrive(2)
    post_tonight(owner=stay.reservation, user=None)
    change(stay, nightly_price=D(80))
    assert balance(folio_of(stay)) == 80
    undo_check_in(stay=stay, user=None)
    assert balance(folio_of(stay)) == 0
    check_in(stay=stay, user=None)
    post_tonight(owner=stay.reservation, user=None)
    pass_time(clock, days=1)
    assert balance(folio_of(stay)) == 80


def test_by_hand_it_closes_the_day_shown_once_and_never_one_to_come(as_role):
    client, stay = as_role("front_desk"), arrive()
    assert "not evening yet" in client.post("/night-audit/", {"day": day(0)}, follow=True).text
    for text in ("is closed", "was closed already"):
        assert text in client.post("/night-audit/", {"day": day(0), "accept_early": "on"}, follow=True).text
    with pytest.raises(Refusal, match="has not begun"):
        close_day(day=day(1), user=None, accept_early=True)
    assert (post(folio_of(stay), 5).posted_on, Job.objects.get().key) == (day(1), f"nightly:{day(1)}")


def test_imported_history_makes_no_bill_and_a_coming_stays_deposit_is_carried_over(load, clock):
    rows = [
        row("past", -9, status="stayed", deposit_paid="10", nightly_rate="90"),
        row("gone", 5, status="cancelled", deposit_paid="20", nightly_rate="90"),
        row("coming", 5, status="confirmed", deposit_paid="40", nightly_rate="90"),
    ]
    load(rows), load(rows), pass_time(clock, days=1)
    assert (Folio.objects.get().reservation.reference, accounts()) == (
        "coming",
        {"paid:carried_over": 40, "deposits": -40},
    )
    rows[2]["deposit_paid"] = "55"
    load(rows)
    assert accounts()["deposits"] == -55


def test_an_imported_guest_is_billed_with_the_propertys_taxes(load, clock):
    set_tax("lodging", 10), set_tax("board", 25)
    Board.objects.filter(code="BB").update(price=10)
    CityTax.objects.create(valid_from=day(-9), amount=1)
    load([row("1", -1, 2, status="in_house", nightly_rate="130", adults=2, board="BB", room="101")])
    before = report("performance", -1, 0)["Total"]["Room revenue"]
    pass_time(clock, days=1)
    assert accounts() == {
        "guests": 264,
        "revenue:lodging": -200,
        "tax:10": -20,
        "revenue:board": -32,
        "tax:25": -8,
        "revenue:city_tax": -4,
    }
    assert before == report("performance", -1, 0)["Total"]["Room revenue"] == 200


def test_import_keeps_desk_edits_of_a_bill_but_follows_the_old_system_otherwise(load, clock):
    def rows(**values):
        return [
            row(name, 0, 2, **{"status": "in_house", "nightly_rate": "90", "deposit_paid": "30"} | values)
            for name in "ab"
        ]

    load(rows())
    pass_time(clock, days=1)
    billed, untouched = Stay.objects.order_by("reservation__reference")
    post(folio_of(billed), 5)
    assert load(rows(nightly_rate="70")).conflicts.count == 1
    assert (balance(folio_of(billed)), balance(folio_of(untouched))) == (65, 40)
    pass_time(clock, days=1)
    load(rows(nightly_rate="70", status="stayed"))
    assert (balance(folio_of(billed)), accounts(folio=folio_of(untouched))) == (155, {})
