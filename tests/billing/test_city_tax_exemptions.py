"""Who pays no city tax, and how the quote, the bill and the return follow."""

from dataclasses import replace
from datetime import date
from decimal import Decimal as D

import pytest

from billing.charge_moves import split_lines
from billing.city_tax_exemptions import exempt_from_city_tax
from billing.folios import folios_of
from billing.models import Invoice, Posting, Statistic
from billing.night_postings import lines_to_come, post_tonight
from reservations import catalogue
from reservations.models import CityTax, CityTaxExemption, Stay
from resort.workflows.check_in import check_in
from resort.workflows.occupants.ages import apply_ages
from resort.workflows.tax_changes import apply_tax_change, save_tax
from resort_core import audit
from resort_core.consequence_warnings import Question
from resort_core.models import Property
from resort_core.refusals import Refusal
from tests.support.bills import arrive, company, folio_of, ids, invoice, standing
from tests.support.city_tax import DRIVER, RESIDENT, amend, billed, enter, exempt, levy, reason, returned
from tests.support.desk import change, pass_time, quote_of, see_off, sell, stay_request
from tests.support.files import day
from tests.support.occupants import ADA, BEN, CLARA, in_country

pytestmark = pytest.mark.usefixtures("books")
TAXED = "Taxed: €2.00 a night"


def driver():
    return replace(BEN, exemption_id=reason(DRIVER))


def quoted(stay):
    return [night.city_tax for night in quote_of(stay).nights]


def test_a_person_who_is_exempt_before_the_stay_is_not_quoted_or_billed(clock, staff):
    levy(2)
    stay = sell(stay_request(0, 2))
    enter(stay, ADA, driver())
    assert quoted(stay) == [2, 2]
    assert sum(line.amount for line in lines_to_come([stay], Property.current())) == 204
    assert any("is €4.00 less" in str(entry.event) for entry in audit.trail(stay.reservation))

    # A change of the stay, and of the tariff, keeps them exempt.
    change(stay, departure=day(3))
    apply_tax_change(save_tax(CityTax(valid_from=day(2), amount=3), changed=(), user=staff["manager"]))
    assert quoted(stay) == [2, 2, 3]
    check_in(stay=stay, user=None)
    pass_time(clock, days=3)
    assert returned() == {
        TAXED: [1, 2, 4],
        "Taxed: €3.00 a night": [1, 1, 3],
        f"Exempt: {DRIVER}": [1, 3, ""],
    }


def test_an_exemption_during_the_stay_corrects_posted_nights_at_their_own_tariff(clock):
    levy(2)
    stay = arrive(3)
    enter(stay, ADA, BEN)
    pass_time(clock, days=2)
    CityTax.objects.update(amount=5)
    catalogue.changed()
    post_tonight(owner=stay.reservation, user=None)

    amend(stay, 1, exemption_id=reason(DRIVER))
    assert (quoted(stay), billed()) == ([2, 2, 5], 9)
    amend(stay, 0, exemption_id=reason(RESIDENT))
    assert (quoted(stay), billed()) == ([0, 0, 0], 0)
    enter(stay, ADA, BEN)
    assert (quoted(stay), billed()) == ([4, 4, 10], 18)
    assert returned() == {TAXED: [2, 4, 8], "Taxed: €5.00 a night": [2, 2, 10]}


def test_another_reason_changes_the_return_and_posts_nothing(clock):
    levy(2)
    stay = arrive(3)
    enter(stay, ADA, driver())
    pass_time(clock, days=1)
    lines = standing()
    amend(stay, 1, exemption_id=reason(RESIDENT))
    assert standing() == lines
    assert returned() == {TAXED: [1, 1, 2], f"Exempt: {RESIDENT}": [1, 1, ""]}


def test_correcting_an_invoiced_night_needs_the_right_to_credit(clock, staff):
    levy(2)
    stay = arrive(3)
    enter(stay, ADA, BEN)
    pass_time(clock, days=1)
    invoice(folio_of(stay))
    with pytest.raises(Refusal, match="needs a manager"):
        amend(stay, 1, user=staff["front_desk"], exemption_id=reason(DRIVER))
    amend(stay, 1, user=staff["manager"], exemption_id=reason(DRIVER))
    assert (billed(), Invoice.objects.exclude(credits=None).get().total) == (2, -4)


def test_own_dates_leave_nights_out_and_the_cap_counts_own_nights(clock):
    levy(2, max_nights=2)
    stay = arrive(5)
    enter(stay, ADA, BEN)
    pass_time(clock, days=2)
    amend(stay, 1, own_arrival=day(1), own_departure=day(4))
    pass_time(clock, days=3)
    assert quoted(stay) == [2, 4, 2, 0, 0]
    assert returned() == {TAXED: [2, 4, 8], "Exempt: Beyond the cap": [2, 4, ""]}


def test_own_dates_that_a_moved_stay_leaves_behind_exempt_nobody():
    levy(2)
    stay = sell(stay_request(3, 2))
    enter(stay, ADA, replace(BEN, own_departure=day(4)))
    assert quoted(stay) == [4, 2]
    change(stay, arrival=day(10), departure=day(12))
    assert quoted(stay) == [4, 4]
    assert sum(line.amount for line in lines_to_come([stay], Property.current())) == 208


def test_somebody_who_leaves_is_not_taken_off_twice_when_the_booking_is_lowered_too(clock):
    levy(2)
    stay = arrive(3)
    enter(stay, ADA, BEN)
    pass_time(clock, days=1)
    change(stay, adults=1)
    amend(stay, 0, own_departure=day(1))
    assert quoted(stay) == [4, 2, 2]


def test_somebody_who_joins_changes_no_past_night(clock):
    levy(2, exempt_under=14)
    stay = arrive(3)
    pass_time(clock, days=1)
    change(stay, child_ages=(8,))
    enter(stay, ADA, CLARA)
    amend(stay, 0, exemption_id=reason(RESIDENT))
    pass_time(clock, days=2)
    assert returned() == {
        TAXED: [1, 3, 6],
        "Exempt: Under the age": [1, 2, ""],
        f"Exempt: {RESIDENT}": [1, 3, ""],
    }


def test_a_percentage_is_shared_over_those_who_slept_there(clock):
    levy(percent=5)
    stay = arrive(2)
    enter(stay, ADA, replace(driver(), own_arrival=day(1)))
    assert quoted(stay) == [5, D("2.50")]


@pytest.mark.parametrize(("booked", "born", "before", "after"), [(8, 2010, 4, 6), (15, 2017, 6, 4)])
def test_a_corrected_age_reaches_posted_nights_once_staff_apply_it(clock, booked, born, before, after):
    levy(2, exempt_under=14)
    stay = arrive(3, child_ages=(booked,))
    pass_time(clock, days=2)
    enter(stay, ADA, BEN, replace(CLARA, born_on=date(born, 1, 20)))
    assert (quoted(stay), billed()) == ([before] * 3, 2 * before)
    apply_ages(stay=stay, user=None)
    assert (quoted(stay), billed()) == ([after] * 3, 2 * after)


def test_a_birthday_during_the_stay_changes_nothing(clock):
    levy(2, exempt_under=14)
    stay = arrive(3, child_ages=(13,))
    enter(stay, ADA, driver(), replace(CLARA, born_on=day(1).replace(year=2011)))
    pass_time(clock, days=3)
    assert returned()["Exempt: Under the age"] == [1, 3, ""]


def test_who_was_exempted_on_the_bill_is_not_exempted_twice(clock):
    levy(2)
    stay = arrive(3, adults=3)
    pass_time(clock, days=2)
    exempt(folio_of(stay), DRIVER)
    exempt(folio_of(stay), RESIDENT)
    enter(stay, ADA, driver())
    assert returned() == {
        TAXED: [1, 2, 4],
        f"Exempt: {DRIVER}": [1, 2, ""],
        f"Exempt: {RESIDENT}": [1, 2, ""],
    }

    with pytest.raises(Question, match="exempts further guests"):
        exempt(folio_of(stay), DRIVER, accepted="")
    with pytest.raises(Refusal, match="Not that many"):
        exempt(folio_of(stay), RESIDENT, guests=2)


def test_the_payer_whose_share_was_exempted_still_pays_nothing(clock):
    levy(2)
    stay = arrive(2)
    pass_time(clock, days=1)
    own = folio_of(stay)
    lines = ids(standing(kind="city_tax"))
    split_lines(folio=own, line_ids=lines, shares=[(own, D(1)), (company(), D(1))], user=None)
    firm = next(folio for folio in folios_of(stay.reservation) if folio != own)
    exempt(firm)
    enter(stay, ADA, driver())
    assert (billed(folio=own), billed(folio=firm)) == (2, 0)


def test_the_last_guest_takes_the_odd_cent(clock):
    levy(percent=2)
    stay = arrive(1, adults=3)
    pass_time(clock, days=1)
    for _ in range(3):
        exempt(folio_of(stay))
    assert returned() == {f"Exempt: {DRIVER}": [3, 3, ""]}


def test_the_bill_takes_only_a_reason_that_can_be_chosen(clock):
    levy(2)
    stay = arrive(1)
    pass_time(clock, days=1)
    CityTaxExemption.objects.filter(name=DRIVER).update(is_active=False)
    for asked in ({}, {"exemption_id": None, "reason": "Driver"}):
        with pytest.raises(Refusal, match="Choose a reason"):
            exempt(folio_of(stay), **asked)


def test_nights_that_were_posted_without_a_count_have_their_own_rows_and_can_be_corrected(clock):
    CityTax.objects.create(valid_from=day(-9), amount=2, exempt_under=14)
    stay = arrive(4, child_ages=(8,))
    pass_time(clock, days=2)
    first = standing(kind="city_tax")[0]
    exempt_from_city_tax(folio=first.folio, line_ids=[first.pk], guests=1, reason="Driver", user=None)
    pass_time(clock, hours=24)
    Posting.objects.update(city_tax_count=None)
    Statistic.objects.update(city_tax_rows=None)
    levy(2, since=30)
    before = returned(0, 2)
    assert before == {"Taxed: Tariff not recorded": [2, 5, 10], "Exempt: Reason not recorded": [2, 4, ""]}

    enter(stay, ADA, driver(), CLARA)
    assert returned(0, 2) == before
    assert returned() == {
        TAXED: [1, 3, 6],
        "Exempt: Under the age": [1, 3, ""],
        f"Exempt: {DRIVER}": [1, 3, ""],
    }


def test_the_bill_of_guests_who_have_left_stands(clock):
    levy(2)
    stay = arrive(2)
    enter(stay, ADA, BEN)
    pass_time(clock, days=2)
    see_off(stay=stay)
    amend(Stay.objects.get(), 1, own_departure=day(1))
    assert returned() == {TAXED: [2, 4, 8]}


def test_a_hotel_elsewhere_charges_the_party_as_it_is_booked(clock):
    levy(2)
    in_country("PT")
    stay = arrive(2)
    enter(stay, ADA, replace(BEN, own_departure=day(1)))
    pass_time(clock, days=2)
    assert billed() == 8
