"""The guest's price is a promise, and the tax follows the law of the night."""

import re
from datetime import timedelta
from decimal import Decimal as D
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from billing.bill import Bill
from billing.deposits import deposits_of
from billing.models import Line
from billing.night_postings import post_tonight
from inquiries.inquiry_edits import record_inquiry
from online.guest_links import open_link
from online.models import SiteSettings
from reservations.models import CityTax, Extra, Guest, Night, Stay, TaxChange
from reservations.sales import tax_updates
from resort.workflows import tax_changes
from resort.workflows.cancellation import cancel, reinstate
from resort.workflows.check_in import check_in
from resort_core import audit
from resort_core.models import Property
from tests.api.conftest import api  # noqa: F401
from tests.inquiries.test_offers import send, take
from tests.support.bills import arrive, balance, folio_of, invoice, report, set_tax, set_terms, standing
from tests.support.desk import change, pass_time, quote_of, sell, stay_request
from tests.support.files import day

pytestmark = pytest.mark.usefixtures("books")
NEW_RATE = "/settings/taxes/new/"
NEW_CITY_TAX = "/settings/city-tax/new/"


@pytest.fixture
def manager(as_role):
    return as_role("manager")


def rate(percent, since=1, kind="lodging", included=True):
    return {"kind": kind, "percent": percent, "valid_from": day(since), "is_included": included}


def city_tax(amount, since=1, **more):
    return {
        "valid_from": day(since),
        "amount": amount,
        "percent": 0,
        "exempt_under": 0,
        "max_nights": 0,
    } | more


def answer_to(page):
    return dict(re.findall(r'name="(accepted)" value="(\w+)"', page.text))


def save(manager, address, form):
    """Says yes, if the page asks."""
    page = manager.post(address, form)
    if page.status_code == 200:
        page = manager.post(address, form | answer_to(page))
    assert page.url.startswith("/settings/")


def total_and_tax(stay):
    totals = quote_of(stay).totals
    return totals.total, sum(amount for _, amount in totals.taxes)


@pytest.mark.parametrize(
    ("included", "total", "tax", "net"), [(True, "200.00", "23.01", 177), (False, "226.00", "26.00", 200)]
)
def test_tax_change_reaches_booked_stays(manager, clock, included, total, tax, net):
    set_tax("lodging", 10, included=included)
    stay = sell(stay_request(1))
    Guest.objects.update(email="ada@example.com")
    stay.reservation.guest.refresh_from_db()
    night_ids = set(Night.objects.values_list("pk", flat=True))
    save(manager, NEW_RATE, rate(13, included=included))

    assert total_and_tax(stay) == (D(total), D(tax))
    assert set(Night.objects.values_list("pk", flat=True)) == night_ids
    link = open_link(stay.reservation, origin="http://testserver", language="en").get_absolute_url()
    assert f"€{total}" in Client().get(link).text
    page = manager.get(f"/reservations/{stay.reservation_id}/").text
    assert f"€{total}" in page
    assert f"€{tax}" in page
    assert Bill(stay.reservation, Property.current()).final_balance == D(total)
    assert report("performance", 1, 2)["Total"]["Room revenue"] == net

    pass_time(clock, days=1)
    check_in(stay=stay, user=None, accept_dirty=True)
    pass_time(clock, days=2)
    issued = invoice(folio_of(stay))
    assert (issued.total, issued.taxes.get().amount) == (D(total), D(tax))


@pytest.mark.parametrize(("before", "after", "due"), [(2, 3, 12), (None, 2, 8)])
def test_city_tax_change_reaches_booked_stays(manager, api, clock, before, after, due):  # noqa: F811
    if before:
        CityTax.objects.create(valid_from=day(-10), amount=before)
    stay = sell(stay_request(1))
    save(manager, NEW_CITY_TAX, city_tax(after))

    assert quote_of(stay).total == 200 + due
    assert sum(D(night["city_tax"]) for night in api("get", f"stays/{stay.pk}/").json()["nights"]) == due
    pass_time(clock, days=1)
    check_in(stay=stay, user=None, accept_dirty=True)
    pass_time(clock, days=2)
    figures = report("city-tax", 1, 2)["Total"]
    assert (figures["City tax"], figures["Taxed"], figures["Exempt"]) == (due, 4, 0)


def test_the_tax_page_says_first_how_many_stays_it_reaches(manager):
    reached = sell(stay_request(3), stay_request(4))
    sell(stay_request(0, 1))
    form = city_tax(2)
    page = manager.post(NEW_CITY_TAX, form)
    assert "reaches 2 booked stays" in page.text
    assert "€16.00 more" in page.text
    assert "€24.00 more" in manager.post(NEW_CITY_TAX, city_tax(3) | answer_to(page)).text
    assert not CityTax.objects.exists()

    assert "2 booked stays" in manager.post(NEW_CITY_TAX, form | answer_to(page), follow=True).text
    assert "€200.00 → €208.00" in audit.trail(reached[0].reservation).first().text


def test_deleting_a_tax_is_asked_first_and_takes_it_off_again(manager):
    stay = sell(stay_request())
    save(manager, NEW_CITY_TAX, city_tax(2))
    address = f"/settings/city-tax/{CityTax.objects.get().pk}/delete/"
    page = manager.get(address)
    assert "€8.00 less" in page.text
    manager.post(address, answer_to(page))
    assert (CityTax.objects.count(), quote_of(stay).total) == (0, 200)


def test_a_price_that_was_promised_with_its_tax_never_gets_it_on_top(manager):
    set_tax("lodging", 10)
    stay = sell(stay_request())
    save(manager, NEW_RATE, rate(13, included=False))
    assert total_and_tax(stay) == (200, D("23.01"))


def test_a_deposit_does_not_grow_with_a_later_tax(manager):
    set_terms(deposit=30)
    stay = sell(stay_request())
    save(manager, NEW_CITY_TAX, city_tax(2))
    assert [row.amount for row in deposits_of(stay.reservation, Property.current())] == [60]


def test_closed_nights_stay_as_posted_and_tonight_follows(as_role, clock):
    set_tax("lodging", 10, included=False)
    set_tax("board", 10, included=False)
    dinner = Extra.objects.create(name="Dinner", price=10, basis="night", kind="board")
    stay = arrive(nights=3, extra_ids=(dinner.pk,))
    pass_time(clock, days=1)
    closed = standing(date=day(0))
    post_tonight(owner=stay.reservation, user=None)
    for kind in ("lodging", "board"):
        save(as_role("manager"), NEW_RATE, rate(20, since=-5, kind=kind, included=False))

    assert balance(folio_of(stay)) == 121 + 132
    change(stay, adults=1)
    assert quote_of(stay).total == 121 + 132 + 132
    pass_time(clock, days=2)
    assert standing(date=day(0)) == closed
    assert not Line.objects.filter(date=day(0), posted_on__gt=day(0)).exists()
    assert balance(folio_of(stay)) == quote_of(stay).total


def test_the_tax_page_names_the_invoices_that_get_a_credit_note(manager):
    stay = arrive()
    post_tonight(owner=stay.reservation, user=None)
    issued = invoice(folio_of(stay))
    assert issued.number not in manager.post(NEW_RATE, rate(13, since=1)).text
    assert issued.number in manager.post(NEW_RATE, rate(13, since=0)).text
    save(manager, NEW_RATE, rate(13, since=0))
    assert issued.credit_notes.count() == 1


def test_day_use_options_and_reinstated_stays_follow(manager, clock):
    set_tax("lodging", 10, included=False)
    day_use = sell(stay_request(3, 0))
    option = sell(stay_request(), option_until=clock.now.replace(hour=20))
    cancelled = sell(stay_request())
    cancel(stay=cancelled, user=None)
    save(manager, NEW_RATE, rate(20, included=False))
    reinstate(stay=cancelled, user=None)
    assert [quote_of(stay).total for stay in (day_use, option, cancelled)] == [60, 240, 240]


def test_an_open_offer_shows_and_books_the_new_tax(manager):
    SiteSettings.objects.create(is_open=True)
    inquiry = record_inquiry(
        guest="Ada", email="ada@example.com", arrival=day(20), departure=day(22), adults=2
    )
    quotation = send(inquiry)
    save(manager, NEW_CITY_TAX, city_tax(2))
    assert [offer.total for offer in quotation.offers.all()] == [208, 408]
    assert "€208.00" in Client().get(quotation.get_absolute_url()).text
    take(quotation)
    assert quote_of(Stay.objects.get(status="confirmed")).total == 208


def test_an_open_offer_and_its_booking_follow_a_city_tax_that_is_part_of_the_taxed_price(manager):
    Property.objects.update(country="DE")
    set_tax("lodging", 7)
    SiteSettings.objects.create(is_open=True)
    inquiry = record_inquiry(
        guest="Ada", email="ada@example.com", arrival=day(20), departure=day(22), adults=2
    )
    quotation = send(inquiry)
    save(manager, NEW_CITY_TAX, city_tax(2, is_taxed=True))
    assert "€208.56" in Client().get(quotation.get_absolute_url()).text
    take(quotation)
    assert total_and_tax(Stay.objects.get(status="confirmed")) == (D("208.56"), D("13.64"))
    # Nights to come are in the revenue, but their city tax is not.
    assert report("revenue", 20, 21)["Total"]["With tax"] == 200


def test_many_stays_follow_in_short_transactions_and_a_tick_finishes_after_a_crash(
    manager, clock, monkeypatch
):
    inside = arrive()
    booked = [inside, *sell(*[stay_request()] * 4)]
    monkeypatch.setattr(tax_updates, "BATCH_STAYS", 2)
    sizes = []

    def update_then_crash(batch, *arguments, **options):
        sizes.append(len(batch))
        if len(sizes) == 2:
            raise SystemExit
        tax_updates.update_taxes(batch, *arguments, **options)

    monkeypatch.setattr(tax_changes, "update_taxes", update_then_crash)
    with pytest.raises(SystemExit):
        save(manager, NEW_CITY_TAX, city_tax(2, since=0))
    assert [quote_of(stay).total for stay in booked] == [208, 208, 200, 200, 200]

    clock.now += timedelta(minutes=2)
    tax_changes.finish_tax_changes()
    assert [quote_of(stay).total for stay in booked] == [208] * 5
    assert (sizes, TaxChange.objects.count()) == ([2, 2, 2, 2, 1], 0)


def test_the_audit_posts_the_new_tax_before_the_change_has_reached_the_stay(staff, clock):
    stay = arrive()
    tax_changes.save_tax(CityTax(valid_from=day(0), amount=2), changed=[], user=staff["manager"])
    pass_time(clock, days=1)
    assert balance(folio_of(stay)) == 104
    tax_changes.finish_tax_changes()
    assert quote_of(stay).total == 208


def test_an_upgrade_brings_taxes_that_changed_before_it_to_booked_stays(clock):
    stay = sell(stay_request())
    CityTax.objects.create(valid_from=day(0), amount=2)
    migration = import_module("reservations.migrations.0006_group_terms_and_tax_changes")
    migration.catch_up_with_taxes(apps, None)
    clock.now += timedelta(minutes=2)
    tax_changes.finish_tax_changes()
    assert quote_of(stay).total == 208
