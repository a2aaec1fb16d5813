"""Once the night audit has closed a day, its reports stand. A correction shows on the day that it is made."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal as D
from importlib import import_module
from random import Random

import pytest
from django.apps import apps
from django.db import transaction
from django.db.models import Sum

from billing.city_tax_exemptions import exempt_from_city_tax
from billing.company_accounts import enter_transfer, take_back_transfer, transfer_payments
from billing.discounts import give_discount
from billing.folios import bill_folios
from billing.models import Commission, Folio, Line, NightAudit, Payment, Posting, Statistic
from billing.payers import move_to_company
from billing.payment_moves import move_payment
from billing.receivables import receivables
from billing.reversals import reverse_lines
from reservations import catalogue
from reservations.inventory.rooms import current_rooms, set_rooms
from reservations.models import Board, CityTax, Closure, Extra, Guest, Reservation, Stay, TaxRate
from reservations.profiles import save_profile
from reservations.sales.stay_change import change_details
from resort.workflows.cancellation import mark_no_show
from resort.workflows.check_in import check_in
from resort.workflows.check_out import check_out, undo_check_out
from resort_core.models import Property, User
from resort_core.refusals import Refusal
from tests.billing.test_reconciliation import Desk
from tests.support.bills import (
    arrive,
    closed_figures,
    company,
    folio_of,
    ids,
    invoice,
    pay,
    reconcile,
    report,
    set_tax,
    set_terms,
    standing,
)
from tests.support.desk import change, pass_time, room_type, sell, stay_request
from tests.support.files import day
from tests.support.files import stay as row

pytestmark = pytest.mark.usefixtures("books")
# The tests begin on 10 June.
JUNE = (-9, 20)
JULY = (21, 51)


def total(slug, days, *headings):
    return [report(slug, *days)["Total"][heading] for heading in headings]


def figures(days):
    return closed_figures(*map(day, days))


def manager():
    return User.objects.get(username="manager")


def edit(profile, **values):
    for name, value in values.items():
        setattr(profile, name, value)
    save_profile(profile, changed=list(values), user=None)


def change_reservation(stay, **values):
    change_details(reservation=stay.reservation, guest=None, user=manager(), **values)


@pytest.fixture
def june_stay(clock):
    """Two adults, for the last two nights of June, at 100.00 with 25% tax. It is 1 July."""
    set_tax("lodging", 25)
    CityTax.objects.create(valid_from=day(-9), amount=2)
    pass_time(clock, days=19)
    agent = company("Tours", kind="agent", commission=10)
    stay = sell(stay_request(19, 2), reservation=Reservation(agent=agent, segment="Tour"), check_in=True)
    pass_time(clock, days=2)
    return stay


def test_closed_month_never_changes_and_july_shows_the_correction(june_stay):
    june = figures(JUNE)
    folio = folio_of(june_stay)
    first, second = ids(standing(kind="lodging"))
    city_tax = ids(standing(kind="city_tax"))

    reverse_lines(folio=folio, line_ids=[first], reason="No water", user=None)
    give_discount(folio=folio, line_ids=[second], amount=D(25), reason="Noise", user=None)
    exempt_from_city_tax(folio=folio, line_ids=city_tax, guests=1, reason="Driver", user=None)

    assert figures(JUNE) == june
    assert total("revenue", JUNE, "Net") == [160]
    assert total("tax", JUNE, "Tax") == [40]
    assert total("city-tax", JUNE, "Taxed", "Exempt", "City tax") == [4, 0, 8]
    assert total("revenue", JULY, "Net", "Discounts in the net") == [-100, -20]
    assert total("performance", JULY, "Sold", "Room revenue") == [0, -100]
    assert total("tax", JULY, "Tax") == [-25]
    assert total("city-tax", JULY, "Taxed", "Exempt", "City tax") == [-2, 2, -4]


def test_a_days_figures_are_the_same_before_and_after_it_is_closed(june_stay, clock):
    give_discount(folio=folio_of(june_stay), line_ids=ids(standing()), amount=D(50), reason="r", user=None)
    pay(folio_of(june_stay), 158)
    check_out(stay=june_stay, user=None, invoice=True)
    still_open = figures((21, 21))
    pass_time(clock, days=1)
    assert figures((21, 21)) == still_open


def test_closed_month_never_changes_by_a_late_check_in_or_a_no_show(clock):
    set_terms(fee_percent=50)
    pass_time(clock, days=20)
    late = sell(stay_request(20, 2))
    absent = sell(stay_request(20, 1))
    pass_time(clock, days=1)
    june = figures(JUNE)

    check_in(stay=late, user=None)
    mark_no_show(stay=absent, user=None)

    assert figures(JUNE) == june
    assert total("performance", JULY, "Sold", "Room revenue") == [2, 250]
    assert total("visitors", JULY, "Arrivals", "Nights") == [2, 4]


def test_a_country_or_segment_that_is_entered_late_is_corrected_on_that_day(june_stay, clock):
    pay(folio_of(june_stay), 208)
    check_out(stay=june_stay, user=None)
    pass_time(clock, days=2)
    june = figures(JUNE)

    edit(Guest.objects.get(), country="IT")
    change_reservation(june_stay, segment="Direct")

    for _ in range(2):
        assert figures(JUNE) == june
        visitors = report("visitors", *JULY)
        assert [visitors[name]["Nights"] for name in ("Italy", "Not known", "Total")] == [4, -4, 0]
        assert report("performance", JUNE[0], JULY[1], "segment")["Direct"]["Room revenue"] == 160
        pass_time(clock, days=1)


def test_a_guest_who_joins_arrives_that_day_and_past_nights_keep_their_party(clock):
    stay = arrive(3, adults=1)
    pass_time(clock, days=1)
    change(stay, adults=2)
    pass_time(clock, days=2)
    assert [total("visitors", (n, n), "Arrivals", "Nights") for n in range(3)] == [[1, 1], [1, 2], [0, 2]]


def test_closed_month_never_changes_its_commission(june_stay, clock):
    folio = folio_of(june_stay)
    pay(folio, 208)
    check_out(stay=june_stay, user=None)
    pass_time(clock, days=1)
    closed = figures((0, 21))
    assert total("commission", (21, 21), "Commission") == [20]

    edit(june_stay.reservation.agent, commission=50, commission_on_net=True)
    give_discount(folio=folio, line_ids=ids(standing()), amount=D(50), reason="Noise", user=None)
    pass_time(clock, days=1)
    change_reservation(june_stay, commission=D(12))
    pass_time(clock, days=1)

    assert figures((0, 21)) == closed
    assert [total("commission", (n, n), "Commission") for n in (22, 23)] == [[-5], [3]]
    assert total("commission", JULY, "Reservations", "Commissionable", "Commission") == [1, 150, 18]


def test_closed_month_never_changes_where_it_was_imported(load, clock):
    portal = company("Book.it", kind="portal", commission=15)
    load([row("1", -5, 2, nightly_rate="100", channel="Book.it", board="HB", adults=2)])
    pass_time(clock, days=1)
    # What the set-up lacked at the time of the import still reaches it.
    Board.objects.filter(code="HB").update(price=10)
    catalogue.changed()
    pass_time(clock, days=1)
    closed = figures((-9, 1))
    assert report("revenue", -9, 1)["Board"]["Net"] == 40

    Board.objects.filter(code="HB").update(price=30)
    edit(portal, commission=20)
    doubles, suites = current_rooms()
    set_rooms([replace(doubles, numbers=[*doubles.numbers, "111"]), suites], user=None)

    for _ in range(2):
        assert figures((-9, 1)) == closed
        pass_time(clock, days=1)


def test_closed_month_never_changes_when_its_tax_rate_is_overwritten_or_deleted(load, clock):
    load([row("1", -5, 2, nightly_rate="110")])
    pass_time(clock, days=1)
    # A rate that the set-up lacked at the time of the import still reaches it.
    set_tax("lodging", 10)
    pass_time(clock, days=1)
    closed = figures((-9, 1))
    assert report("revenue", -9, 1)["Lodging"]["Net"] == 200

    TaxRate.objects.update(percent=13)
    catalogue.changed()
    assert figures((-9, 1)) == closed
    TaxRate.objects.all().delete()
    pass_time(clock, days=1)
    assert figures((-9, 1)) == closed


def test_imported_guests_in_the_house_keep_their_past_nights_when_these_are_billed_or_taken_back(load, clock):
    def nights():
        rows = report("performance", -2, 1)
        return [(rows[day(n)]["Sold"], rows[day(n)]["Room revenue"]) for n in range(-2, 2)]

    expected = [(1, 100), (1, 100), (1, 100), (0, 0)]
    load([row("1", -2, 3, nightly_rate="100", status="in_house")])
    assert nights() == expected
    pass_time(clock, days=1)
    assert Posting.objects.count() == 3
    assert nights() == expected
    load([row("1", -2, 3, nightly_rate="100", status="stayed")])
    assert not Posting.objects.filter(is_withdrawn=False).exists()
    assert nights() == expected
    pass_time(clock, days=1)
    assert nights() == expected


def test_days_that_were_closed_before_an_upgrade_keep_their_figures(june_stay, clock):
    pay(folio_of(june_stay), 208)
    check_out(stay=june_stay, user=None)
    sell(stay_request(21, 3, is_complimentary=True), check_in=True)
    Guest.objects.update(country="AT")
    Statistic.objects.update(country="AT")
    Closure.objects.create(first_night=day(21), last_night=day(21), reason="Off", room_type=room_type("STE"))
    pass_time(clock, days=2)
    expected = figures((0, 30))

    Statistic.objects.all().delete()
    Commission.objects.all().delete()
    NightAudit.objects.update(sizes=[(room_type("DBL").pk, 10), (room_type("STE").pk, 2)])
    assert figures((0, 30)) != expected
    import_module("billing.migrations.0005_record_closed_days").record_closed_days(apps, None)

    assert figures((0, 30)) == expected


class Hotel(Desk):
    """The desk's random actions, and all else that could reach back into a closed day."""

    def __init__(self, random, clock, extras):
        super().__init__(random, clock, extras)
        self.agent = company("Tours", kind="agent", commission=10)
        self.stays += [
            sell(stay_request(0, nights), reservation=Reservation(agent=self.agent), check_in=has_come)
            for nights, has_come in ((1, True), (2, True), (1, False), (3, False))
        ]

    def folio(self):
        return self.any(bill_folios().order_by("id"))

    def do_move_payment(self):
        move_payment(payment=self.any(Payment.objects.all()), amount=D("0.01"), to=self.folio(), user=None)

    def do_enter_transfer(self):
        folio = move_to_company(folio=self.lines()["folio"], company=self.firm, user=None)
        parts = {invoice(folio).pk: D("0.01")}
        enter_transfer(company=self.firm, amount=self.amount(), value_on=day(0), parts=parts, user=None)

    def do_take_back_transfer(self):
        take_back_transfer(payment=self.any(transfer_payments()), reason="r", user=None)

    def do_exempt(self):
        line = self.any(standing(kind="city_tax", invoice=None, reduces=None))
        exempt_from_city_tax(folio=line.folio, line_ids=[line.pk], guests=1, reason="r", user=None)

    def do_write_off(self):
        pay(self.folio(), "0.01", "written_off", note="Gone")

    def do_check_in(self):
        stay = self.any(Stay.objects.filter(status="confirmed").order_by("id"))
        check_in(stay=stay, user=None, accept_dirty=True)

    def do_check_out(self):
        stay = self.any(Stay.objects.filter(status="in_house").order_by("id"))
        check_out(stay=stay, user=manager(), override="Later", left_on_time=True, invoice=True)

    def do_undo_check_out(self):
        stay = self.any(Stay.objects.filter(status="in_house").order_by("id"))
        check_out(stay=stay, user=manager(), override="Later")
        undo_check_out(stay=stay, user=None)

    def do_change_details(self):
        values = [{"agent_id": self.agent.pk}, {"agent_id": None}, {"commission": D(7)}, {"segment": "Golf"}]
        change_reservation(self.any(self.stays), **self.any(values))

    def do_change_profiles(self):
        edit(self.any(Guest.objects.order_by("id")), country=self.any(["IT", "DE"]))
        edit(self.agent, commission=self.random.randint(0, 20), commission_on_net=self.any([True, False]))

    def do_change_set_up(self):
        TaxRate.objects.update(percent=self.random.randint(1, 25))
        CityTax.objects.update(amount=self.random.randint(1, 4))
        Board.objects.filter(code="HB").update(price=self.random.randint(5, 30))
        if not Closure.objects.all().delete()[0]:
            Closure.objects.create(first_night=day(-3), last_night=day(0), reason="Season")
        catalogue.changed()


def test_closed_month_never_changes_whatever_is_done_later(clock):
    actions = [name for name in dir(Hotel) if name.startswith("do_") and name != "do_sleep"]
    done = Counter()
    start = clock.now
    set_tax("lodging", 10)
    set_tax("board", "8.875", included=False)
    set_terms(fee_percent=60)
    Board.objects.filter(code="HB").update(price=D("17.35"), is_active=True)
    CityTax.objects.create(valid_from=day(-9), amount=D("1.15"), max_nights=3)
    extras = [Extra.objects.create(name=basis, price=3, basis=basis, kind="spa").pk for basis in Extra.Basis]

    for seed in range(3):
        clock.now = start
        with transaction.atomic():
            hotel = Hotel(Random(seed), clock, extras)
            for last in range(5):
                pass_time(clock, days=1)
                closed = figures((-1, last))
                today = hotel.random.sample(actions, len(actions))
                for action in today:
                    with suppress(Refusal):
                        getattr(hotel, action)()
                        done[action] += 1
                assert figures((-1, last)) == closed, (seed, last, today)
            pass_time(clock, days=1)
            assert figures((-1, last)) == closed
            assert_nothing_is_lost()
            reconcile()
            transaction.set_rollback(True)

    assert set(done) == set(actions)


def assert_nothing_is_lost():
    """The closed days, corrections included, add up to what is on the bills."""
    days = (-1, (Property.current().business_date - day(1)).days)
    nights = Posting.objects.filter(item="lodging", is_withdrawn=False)
    guests = nights.aggregate(sum=Sum("guests"))["sum"]
    lines = Line.objects.all()
    room_revenue = sum(line.net for line in lines if line.kind in ("lodging", "room_fees"))
    city_tax = sum(line.amount for line in lines if line.kind == "city_tax")

    assert total("performance", days, "Sold", "Room revenue") == [nights.count(), room_revenue]
    assert total("visitors", days, "Nights") == [guests]
    assert total("payments", days, "Total") == [
        sum(p.amount for p in Payment.objects.exclude(method="written_off"))
    ]
    assert sum(row.amount for row in receivables(day(0))) == sum(
        folio.receivable for folio in Folio.objects.all()
    )
    assert total("city-tax", days, "Guest nights", "City tax") == [guests, city_tax]
    assert total("revenue", days, "Net") == [sum(line.net for line in lines) - city_tax]
