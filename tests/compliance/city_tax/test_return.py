"""The city tax return. `returned` checks every time that it adds up to the report and the journal."""

from contextlib import suppress
from dataclasses import replace
from decimal import Decimal as D

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from billing.charge_moves import split_lines
from billing.discounts import give_discount
from billing.models import Line
from billing.night_postings import post_tonight
from billing.reversals import reverse_lines
from compliance.city_tax.tax_return import city_tax_return
from reservations.occupants.person import people_of
from resort.workflows.check_out import check_out
from resort_core.models import Property
from resort_core.refusals import Refusal
from tests.support.bills import (
    accounts,
    arrive,
    balance,
    company,
    folio_of,
    ids,
    pay,
    post,
    reconcile,
    report,
    set_tax,
    standing,
)
from tests.support.city_tax import DRIVER, RESIDENT, amend, billed, enter, exempt, levy, reason, returned
from tests.support.desk import change, pass_time, quote_of, sell, set_calendar, stay_request
from tests.support.files import day
from tests.support.files import stay as row
from tests.support.occupants import ADA, BEN, CLARA

pytestmark = pytest.mark.usefixtures("books")
TAXED = "Taxed: €2.00 a night"
# The tests begin on 10 June.
JUNE = (-9, 20)
JULY = (21, 51)


def test_city_tax_return_by_reason(clock):
    levy(2, exempt_under=14, max_nights=3)
    family = arrive(2, child_ages=(8,))
    coach = arrive(2, name="Benedikt Example", adults=1)
    long_stay = arrive(5, adults=1)
    enter(coach, replace(BEN, exemption_id=reason(DRIVER)))
    pass_time(clock, days=5)

    assert returned() == {
        TAXED: [3, 7, 14],
        "Exempt: Under the age": [1, 2, ""],
        "Exempt: Beyond the cap": [1, 2, ""],
        f"Exempt: {DRIVER}": [1, 2, ""],
    }
    assert accounts()["revenue:city_tax"] == -14
    made = city_tax_return(Property.current(), day(0), day(4))
    assert (made.guests, made.warnings) == (5, [])
    assert {cells[0]: cells[4:] for cells in made.stays.rows} == {
        family.reservation.reference: [3, 6, 4, 2, "Under the age: 2", 8],
        coach.reservation.reference: [1, 2, 0, 2, f"{DRIVER}: 2", 0],
        long_stay.reservation.reference: [1, 5, 3, 2, "Beyond the cap: 2", 6],
    }


def test_closed_month_never_changes_its_return_and_july_shows_the_corrections(clock):
    levy(2)
    pass_time(clock, days=19)
    stay = sell(stay_request(19, 3), check_in=True)
    other = sell(stay_request(19, 2, adults=1), check_in=True)
    pass_time(clock, days=2)
    june = returned(*JUNE)

    enter(stay, ADA, replace(BEN, exemption_id=reason(DRIVER)))
    lines = ids(standing(folio_of(other), kind="city_tax"))
    reverse_lines(folio=folio_of(other), line_ids=lines[:1], reason="Refused to pay", user=None)
    post(folio_of(other), 5, "city_tax")

    assert returned(*JUNE) == june == {TAXED: [3, 6, 12]}
    assert returned(*JULY) == {
        TAXED: [0, -3, -6],
        f"Exempt: {DRIVER}": [1, 2, ""],
        "Exempt: Reversed, or exempted without a reason from the list": [1, 1, ""],
        "Posted by hand": ["", "", 5],
    }


def test_imported_history_is_named_and_the_total_stays_the_journals(load, clock):
    levy(2, since=-30)
    load([row("1", -20, 2, adults=2), row("2", -11, 13, adults=2, status="in_house")])
    pass_time(clock, days=1)

    other = "Nights that were billed in another period"
    assert returned(-40, -10) == {TAXED: [2, 4, 8], other: ["", "", -8]}
    assert returned(*JUNE) == {TAXED: [2, 20, 40], other: ["", "", 8]}
    [warning] = city_tax_return(Property.current(), day(-40), day(-10)).warnings
    assert "leaves out 2 imported room nights" in warning


def test_nights_without_a_tax_have_their_row(clock):
    levy(percent=5, since=1)
    arrive(2, is_complimentary=True)
    pass_time(clock, days=2)
    assert returned() == {"Exempt: No tax was due": [2, 4, ""]}


@pytest.mark.parametrize(("included", "line", "total"), [(True, "5.35", "210.70"), (False, "5", "224.70")])
def test_a_levy_that_is_part_of_the_taxed_price_bears_the_lodgings_vat(clock, included, line, total):
    set_tax("lodging", 7, included=included)
    levy("2.50", country="DE", is_taxed=True)
    stay = arrive(2)
    assert quote_of(stay).total == D(total)
    pass_time(clock, days=2)
    assert {(each.amount, each.tax_percent) for each in standing(kind="city_tax")} == {(D(line), 7)}

    pay(folio_of(stay), total)
    [issued] = check_out(stay=stay, user=None, invoice=True)
    [vat] = issued.taxes.all()
    assert (issued.total, vat.percent) == (D(total), 7)
    assert vat.amount == -accounts()["tax:7"] == report("tax", *JUNE)["Total"]["Tax"]
    assert report("tax", *JUNE)["Total"]["With tax"] == issued.total
    assert returned() == {"Taxed: €2.50 a night": [2, 4, 10]}


def test_a_taxed_levy_is_exempted_and_posted_by_hand_with_its_vat(clock):
    set_tax("lodging", 7)
    levy("2.50", country="DE", is_taxed=True)
    stay = arrive(2, adults=3)
    pass_time(clock, days=1)
    exempt(folio_of(stay), RESIDENT)
    assert post(folio_of(stay), "1.07", "city_tax").tax_percent == 7
    rows = returned()
    assert (rows["Taxed: €2.50 a night"], rows["Posted by hand"]) == ([2, 2, 5], ["", "", 1])


@pytest.fixture
def example(clock):
    """Runs one from the same hotel as all the others."""
    start = clock.now

    def run(tariff, vat, body):
        clock.now = start
        with transaction.atomic():
            set_tax("lodging", vat[0], included=vat[1])
            set_calendar(0, 5, price=D("93.37"))
            levy(exempt_under=14, **tariff)
            body()
            reconcile()
            transaction.set_rollback(True)

    return run


tariffs = st.builds(
    lambda way, cap, is_taxed: way | {"max_nights": cap, "is_taxed": is_taxed},
    st.sampled_from([{"amount": "2.50"}, {"amount": "1.15"}, {"percent": D("7.5")}]),
    st.sampled_from([0, 2]),
    st.booleans(),
)
vats = st.tuples(st.sampled_from([7, 10]), st.booleans())
amendments = st.tuples(
    st.integers(0, 2),
    st.sampled_from([None, DRIVER, RESIDENT]),
    st.sampled_from([(None, None), (1, None), (None, 2), (1, 2)]),
)


def amend_with(stay, amendment):
    index, name, dates = amendment
    arrival, departure = (night and day(night) for night in dates)
    amend(stay, index, exemption_id=name and reason(name), own_arrival=arrival, own_departure=departure)


def family():
    stay = arrive(3, child_ages=(8,))
    enter(stay, ADA, BEN, CLARA)
    return stay


@settings(max_examples=8)
@given(tariffs, vats, st.lists(amendments, min_size=3, max_size=3))
def test_quote_equals_folio_whoever_is_exempt_or_away(example, clock, tariff, vat, each_day):
    def body():
        stay = family()
        for amendment in each_day:
            amend_with(stay, amendment)
            pass_time(clock, days=1)
        quote = quote_of(stay)
        pay(folio_of(stay), quote.total)
        [issued] = check_out(stay=stay, user=None, invoice=True)
        assert (issued.total, balance(folio_of(stay))) == (quote.total, 0)

        slept = [
            (person, night)
            for person in people_of(stay)
            for night in map(day, range(3))
            if (person.own_arrival or night) <= night < (person.own_departure or day(3))
        ]
        paying = [
            person
            for person, night in slept
            if person.given_names != "Clara"
            and not person.exemption_id
            and (night - (person.own_arrival or day(0))).days < (tariff["max_nights"] or 99)
        ]
        made = city_tax_return(Property.current(), *map(day, JUNE))
        assert (made.nights, made.taxed) == (len(slept), len(paying))
        if "amount" in tariff:
            assert made.total == D(tariff["amount"]) * len(paying)
        returned()

    example(tariff, vat, body)


def _split(stay):
    own = folio_of(stay)
    lines = ids(standing(own, kind="city_tax", reduces=None))
    split_lines(folio=own, line_ids=lines, shares=[(own, D(2)), (company(), D(1))], user=None)


def _reverse(stay):
    reverse_lines(
        folio=folio_of(stay),
        line_ids=ids(standing(folio_of(stay), kind="city_tax"))[-1:],
        reason="r",
        user=None,
    )


def _discount(stay):
    lines = ids(standing(folio_of(stay)))
    give_discount(folio=folio_of(stay), line_ids=lines, percent=D(10), reason="r", user=None)


_ACTIONS = {
    "split": _split,
    "reverse": _reverse,
    "discount": _discount,
    "exempt": lambda stay: exempt(folio_of(stay)),
    "by hand": lambda stay: post(folio_of(stay), "3.33", "city_tax"),
    "post tonight": lambda stay: post_tonight(owner=stay.reservation, user=None),
    "one more": lambda stay: change(stay, adults=3),
    "lower price": lambda stay: change(stay, nightly_price=D(61)),
}
days = st.lists(
    st.lists(st.sampled_from(list(_ACTIONS)) | amendments, min_size=2, max_size=4), min_size=3, max_size=3
)


@settings(max_examples=8)
@given(tariffs, vats, days)
def test_the_return_adds_up_and_closed_days_stand_whatever_is_done(example, clock, tariff, vat, each_day):
    def body():
        stay = family()
        for last, actions in enumerate(each_day):
            pass_time(clock, days=1)
            closed = returned(0, last)
            for action in actions:
                with suppress(Refusal):
                    _ACTIONS[action](stay) if action in _ACTIONS else amend_with(stay, action)
            assert returned(0, last) == closed
        rows = returned()
        assert not any("not recorded" in name for name in rows)
        assert all((nights or 0) >= 0 for _, nights, _ in rows.values())
        for night in Line.objects.filter(item="city_tax").values_list("date", flat=True).distinct():
            assert billed(date=night, item="city_tax") >= 0

    example(tariff, vat, body)
