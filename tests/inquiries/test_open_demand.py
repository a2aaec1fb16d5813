from datetime import UTC, datetime, time
from random import Random

import pytest

from forecasting.forecast_input import stored_history
from forecasting.methods.hotel_facts import OpenRequest, Searches
from forecasting.models import ForecastRun
from forecasting.track_record import member_record
from inquiries import scorer_runs
from inquiries.inquiry_edits import record_inquiry
from inquiries.models import Inquiry
from inquiries.models.inquiry import Mark
from inquiries.open_demand import open_requests
from inquiries.status_and_assignment import mark_inquiry
from online.models import SiteSearch, SiteSettings
from reservations.models import Stay
from reservations.sales.options import confirm_option
from resort.workflows import nightly_steps
from resort_core.models import Property
from tests.support.desk import pass_time
from tests.support.files import TODAY, day, stay
from tests.support.offers import send, take


def ask(**more):
    wish = {"arrival": day(20), "departure": day(22), "adults": 2} | more
    return record_inquiry(guest="Ada Example", email="ada@example.com", **wish)


def spells():
    """Each as whether it is an offer, and its first and its closing day."""
    found = sorted(open_requests(Property.current()), key=lambda each: each.since)
    return [(each.is_offer, (each.since - TODAY).days, (each.until - TODAY).days) for each in found]


def noon(offset):
    return datetime.combine(day(offset), time(12), UTC)


def imported(reference, asked, night, booked=None, **more):
    return {
        "reference": reference,
        "received_at": noon(asked),
        "guest": f"Guest {reference}",
        "arrival": day(night),
        "departure": day(night + 1),
        "booked_at": None if booked is None else noon(booked),
    } | more


def test_a_request_keeps_the_chance_of_its_first_day(hotel, clock):
    ask(adults=4)
    scorer_runs.score(Inquiry.objects.all())
    Inquiry.objects.update(first_chance=0.7)
    scorer_runs.score(Inquiry.objects.all())
    assert Inquiry.objects.get().first_chance == pytest.approx(0.1)
    Inquiry.objects.update(first_chance=0.7)
    pass_time(clock, days=1)
    scorer_runs.score(Inquiry.objects.all())
    assert open_requests(Property.current()) == [OpenRequest(day(20), day(22), 2, 0.7, TODAY, day(30), False)]


def test_an_imported_request_gets_what_its_source_had_booked_until_then(load):
    early = [imported(f"E{n}", -100, -20, -99 if n < 10 else -30, source="phone") for n in range(20)]
    late = [imported(source, -50, 9, source=source) for source in ("phone", "portal")]
    load([*early, *late], "inquiries")
    scorer_runs.score(Inquiry.objects.all())
    chances = [each.chance for each in open_requests(Property.current())]
    # The assumed 10% weighs as much as 20 requests.
    assert chances == pytest.approx([0.1] * 20 + [(10 + 2) / 40, 0.1])


def test_a_guest_counts_once_from_the_request_to_the_booking(books, clock):
    SiteSettings.objects.create(is_open=True)
    ask()
    pass_time(clock, days=1)
    again = ask()
    for _ in range(2):
        pass_time(clock, days=1)
        quotation = send(again)
    pass_time(clock, days=1)
    before = [(False, 0, 1), (False, 1, 2), (True, 2, 3)]
    assert spells() == [*before, (True, 3, 8)]
    take(quotation)
    # A run by day has today's booking on yesterday's books.
    assert spells() == before
    pass_time(clock, days=1)
    assert spells() == [*before, (True, 3, 4)]


def test_an_offer_ends_when_its_option_is_confirmed(books, clock):
    send(ask(), is_held=True)
    pass_time(clock, days=2)
    assert spells() == [(True, 0, 5)]
    assert stored_history(Property.current()).nights.empty
    confirm_option(stay=Stay.objects.first(), user=None)
    pass_time(clock, days=1)
    assert spells() == [(True, 0, 2)]


def test_a_lost_request_was_open_until_then_and_other_mail_never(hotel, clock):
    lost = ask()
    record_inquiry(guest="No Dates")
    record_inquiry(guest="Newsletter", kind=Inquiry.Kind.OTHER, arrival=day(5), departure=day(6))
    pass_time(clock, days=3)
    mark_inquiry(lost, Mark.LOST, user=None)
    pass_time(clock, days=1)
    assert spells() == [(False, 0, 3)]


def search(made, **more):
    party = {"rooms": 1, "adults": 2, "children": 0}
    return SiteSearch(
        at=noon(made), business_date=day(made), arrival=day(5), departure=day(7), **party, **more
    )


def test_searches_count_up_to_yesterday_and_without_repeats(hotel):
    searches = [search(-1), search(-1, outcome="sold_out"), search(-1, is_repeat=True), search(0)]
    SiteSearch.objects.bulk_create(searches)
    assert stored_history(hotel).facts.searches == [Searches(day(5), day(7), day(-1), 2)]


def test_the_nightly_job_brings_requests_from_which_the_member_learns(load):
    """Guests ask six days ahead and book on the day. One coming night is much asked for, one not."""
    random = Random(0)
    asking = {night: random.randint(0, 4) for night in range(-220, 0)} | dict(enumerate([1, 1, 5, 0, 3, 3]))
    guests = [(f"{night}/{n}", night) for night, count in asking.items() for n in range(count)]
    load([stay(name, night, 1, booked_on=day(night)) for name, night in guests if night < 0])
    load(
        [imported(name, night - 6, night, night if night < 0 else None) for name, night in guests],
        "inquiries",
    )
    nightly_steps._forecast()
    run = ForecastRun.objects.get()
    rooms = list(run.nights.order_by("date").values_list("forecast", flat=True))
    assert rooms[2] > rooms[3] + 1.5
    assert "Open requests and searches on the site count for nights 1–7 days" in run.basis
    *_, row = member_record(run).rows
    assert row[0] == "The correction for open requests and searches"
    assert row[1] > 0.5
