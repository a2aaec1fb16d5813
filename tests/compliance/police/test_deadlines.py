from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse

from compliance.models.police import PoliceSettings
from compliance.police.reports import make_file, mark_reported, set_start
from compliance.police.unreported import unreported
from reservations.occupants.person import people_of
from resort.desk.guests_to_register import registration_panel
from resort.workflows.check_in import undo_check_in
from resort_core.refusals import Refusal
from tests.support.desk import change, pass_time, sell, stay_request
from tests.support.files import day, stay
from tests.support.occupants import ADA, BEN, in_country, occupy
from tests.support.police import DARIO, arrive, heads_of


def periods(hotel):
    return [(due.period.arrival, due.period.days, due.period.deadline) for due in unreported(hotel)]


def test_one_night_has_six_hours_and_more_have_a_day(italy, clock):
    arrive(ADA, BEN, nights=2)
    arrive(DARIO, nights=1, adults=1)
    occupy(sell(stay_request(0, 2)), ADA)
    assert periods(italy) == [
        (day(0), 1, clock.now + timedelta(hours=6)),
        (day(0), 2, clock.now + timedelta(hours=24)),
    ]


def test_a_walk_in_before_the_night_audit_arrives_on_the_new_day(italy, clock):
    clock.now = datetime(2025, 6, 11, 0, 30, tzinfo=UTC)
    arrive(ADA, nights=1, adults=1)
    arrive(DARIO, nights=2, adults=1)
    assert periods(italy) == [
        (day(1), 1, clock.now + timedelta(hours=6)),
        (day(1), 1, clock.now + timedelta(hours=24)),
    ]


def test_a_late_check_in_counts_from_the_day_they_came(italy, clock):
    booked = sell(stay_request(0, 3, adults=1))
    pass_time(clock, days=1)
    arrive(ADA, stay=booked)
    assert heads_of(make_file(user=None)) == ["16 11/06 02 ADA"]


def test_somebody_with_their_own_dates_is_due_on_their_day(italy, clock):
    arrive(ADA, replace(DARIO, own_arrival=day(2), own_departure=day(4)), nights=5)
    assert heads_of(make_file(user=None)) == ["16 10/06 05 ADA"]
    pass_time(clock, days=1)
    assert unreported(italy) == []
    pass_time(clock, days=1)
    assert heads_of(make_file(user=None)) == ["16 12/06 02 NICCOLO DARIO"]
    pass_time(clock, days=2)
    assert unreported(italy) == []


def test_a_long_stay_and_an_extension_are_reported_again(italy, clock):
    long_stay = arrive(ADA, BEN, nights=33)
    short_stay = arrive(DARIO, nights=1, adults=1)
    assert [line[:11] for line in heads_of(make_file(user=None))] == [
        "17 10/06 30",
        "19 10/06 30",
        "16 10/06 01",
    ]
    change(short_stay, departure=day(3))
    assert unreported(italy) == []
    clock.now += timedelta(days=1)
    assert heads_of(make_file(user=None)) == ["16 11/06 02 NICCOLO DARIO"]
    clock.now += timedelta(days=28)
    assert unreported(italy) == []
    clock.now += timedelta(days=1)
    assert [(due.stay, due.period.is_repeat) for due in unreported(italy)] == [(long_stay, True)]
    assert heads_of(make_file(user=None)) == ["17 10/07 03 ADA", "19 10/07 03 BENEDIKT"]


def test_older_arrivals_go_into_no_file_and_are_marked_by_hand(italy, clock):
    room = arrive(ADA, nights=5)
    clock.now += timedelta(days=1)
    assert not unreported(italy)[0].period.is_too_old
    clock.now += timedelta(days=1)
    [due] = unreported(italy)
    assert (due.period.is_too_old, due.not_entered) == (True, 1)
    with pytest.raises(Refusal, match="nobody to report"):
        make_file(user=None)
    mark_reported(occupant_ids=[each.pk for each in due.people], not_entered_in=[room.pk], user=None)
    assert unreported(italy) == []
    # The second person can still be named, and stays reported.
    ada, unnamed = people_of(room)
    occupy(room, ada, replace(BEN, id=unnamed.id))
    assert unreported(italy) == []


def test_history_and_undone_check_ins_are_not_listed(italy, clock, load):
    load([stay("past", -1, 1), stay("present", -1, 5, status="in house")])
    undo_check_in(stay=arrive(ADA), user=None)
    assert unreported(italy) == []

    arrive(ADA, BEN, nights=9)
    clock.now += timedelta(days=3)
    assert len(unreported(italy)) == 1
    set_start(starts_on=day(1), user=None)
    assert unreported(italy) == []
    # As in a hotel that has just upgraded, and loaded no table yet.
    PoliceSettings.objects.all().delete()
    assert unreported(italy) == []


@pytest.mark.parametrize(
    ("country", "state", "queries"),
    [("IT", "2 persons, incomplete", 2), ("AT", "Incomplete", 4), ("DE", "Incomplete", 4), ("PT", None, 0)],
)
def test_the_dashboard_shows_who_is_incomplete_or_overdue(
    rates, as_role, clock, django_assert_num_queries, country, state, queries
):
    hotel = in_country(country)
    for _ in range(3):
        arrive(replace(ADA, citizenship="FR"))
    clock.now += timedelta(hours=25)
    registration_panel(hotel)
    with django_assert_num_queries(queries):
        registration_panel(hotel)
    for role in ("manager", "front_desk"):
        page = as_role(role).get(reverse("dashboard")).text
        assert ('id="to-register"' in page) == bool(state)
        if state:
            assert state in page
            assert "3 overdue" in page
    assert 'id="to-register"' not in as_role("bookkeeper").get(reverse("dashboard")).text
