"""Whatever staff do, in whatever order, the books agree to the cent."""

from collections import Counter
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from decimal import Decimal as D
from random import Random

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from billing.charge_moves import move_lines, split_lines
from billing.charges_by_hand import OUTLETS
from billing.discounts import give_discount
from billing.folios import first_folio
from billing.invoices.credit_notes import credit_invoice
from billing.models import Folio, Invoice, Line, Part, Payment
from billing.night_postings import post_tonight
from billing.payers import arrange_folio, move_to_company
from billing.payment_moves import move_payment
from billing.refunds import refund
from billing.reversals import reverse_lines
from reservations.models import Board, ChargeKind, ChildBand, CityTax, Extra, Guest
from reservations.pricing.quote import totals_of
from resort.workflows.board_by_night import change_board_by_night
from resort.workflows.cancellation import cancel, mark_no_show, reinstate
from resort.workflows.check_in import check_in, undo_check_in
from resort.workflows.check_out import check_out
from resort_core.refusals import Refusal
from tests.support.bills import (
    balance,
    company,
    folio_of,
    ids,
    invoice,
    pay,
    post,
    reconcile,
    set_tax,
    set_terms,
    standing,
)
from tests.support.desk import change, pass_time, quote_of, sell, set_calendar, stay_request
from tests.support.examples import examples
from tests.support.files import day

pytestmark = pytest.mark.usefixtures("books")
taxes = st.lists(st.tuples(st.sampled_from(["0", "7", "8.875", "19"]), st.booleans()), min_size=5, max_size=5)
prices = st.integers(1, 30_000).map(lambda cents: D(cents) / 100)


@pytest.fixture
def fresh(clock):
    """Each example starts from the same hotel."""

    @contextmanager
    def example(rates):
        clock.now = datetime(2025, 6, 10, 10, tzinfo=UTC)
        with transaction.atomic():
            for kind, (percent, included) in zip(ChargeKind, rates, strict=True):
                set_tax(kind, percent, included=included)
            Board.objects.filter(code="HB").update(price=D("17.35"), is_active=True)
            ChildBand.objects.create(up_to_age=9, percent=33)
            CityTax.objects.create(valid_from=day(-9), amount=D("1.15"), exempt_under=12, max_nights=3)
            yield [Extra.objects.create(name=b, price=D("3.33"), basis=b, kind="spa").pk for b in Extra.Basis]
            reconcile()
            transaction.set_rollback(True)

    return example


room = st.fixed_dictionaries(
    {
        "nights": st.integers(0, 4),
        "adults": st.integers(1, 2),
        "child_ages": st.lists(st.integers(0, 17), max_size=2).map(tuple),
        "board": st.sampled_from(["", "HB"]),
        "discount": st.sampled_from([D(0), D("12.5")]),
        "extra_ids": st.sets(st.integers(0, 3)),
    }
)


@settings(max_examples=30)
@given(taxes, prices, st.lists(room, min_size=1, max_size=3), st.booleans())
def test_quote_equals_folio(fresh, clock, rates, price, rooms, leaves_before_the_audit):
    with fresh(rates) as extras:
        set_calendar(0, 5, price=price)
        stay_requests = [
            stay_request(0, **room | {"extra_ids": tuple(extras[i] for i in room["extra_ids"])})
            for room in rooms
        ]
        sold = sell(*stay_requests)
        sold = sorted(sold if len(rooms) > 1 else [sold], key=lambda stay: stay.departure)
        folio, quoted = folio_of(sold[0]), totals_of(map(quote_of, sold), "EUR").total
        pay(folio, quoted)
        for stay in sold:
            check_in(stay=stay, user=None)
        for stay in sold:
            clock.now = datetime(
                2025, 6, 10 + stay.length, 0 if leaves_before_the_audit and stay.length else 11, tzinfo=UTC
            )
            pass_time(clock)
            issued = check_out(stay=stay, user=None, invoice=True)
        assert (balance(folio), [row.total for row in issued]) == (0, [quoted])


class Desk:
    """Does things at random. Many are refused, which must change nothing."""

    def __init__(self, random, clock, extras):
        self.random, self.clock, self.extras, self.firm = random, clock, extras, company()
        self.stays = [
            *sell(stay_request(0, 4, board="HB", extra_ids=tuple(extras)), stay_request(0, 3)),
            sell(stay_request(1, 3)),
        ]
        self.paid = D(0)
        # Its own, so that dining out leaves the sequence of the other choices alone.
        self.diner = Random(str(random.getstate()))
        for stay in self.stays:
            first_folio(stay.reservation)
        check_in(stay=self.stays[0], user=None)

    def any(self, rows):
        if not (rows := list(rows)):
            raise Refusal("none", "There is none.")
        # PostgreSQL returns rows in any order, and the same seed must make the same choice.
        return self.random.choice(sorted(rows, key=lambda row: getattr(row, "pk", None) or 0))

    def amount(self):
        return D(self.random.choice([1, 3, self.random.randrange(1, 20_000)])) / 100

    def folio(self):
        return self.any(Folio.objects.order_by("id"))

    def lines(self):
        folio = self.any(standing(invoice=None)).folio
        lines = standing(folio, invoice=None)
        return {
            "folio": folio,
            "line_ids": ids(self.random.sample(lines, self.random.randint(1, len(lines)))),
            "user": None,
        }

    def stay(self):
        return {"stay": self.any(self.stays), "user": None}

    def target(self):
        return self.any([self.folio(), self.folio(), self.firm, Guest(name="Friend")])

    def do_post(self):
        post(self.folio(), self.amount(), self.any(OUTLETS), quantity=self.random.randint(1, 3))

    def do_pay(self):
        self.paid += pay(self.folio(), self.amount(), self.any(["cash", "card"])).amount

    def do_refund(self):
        self.paid += refund(
            payment=self.any(Payment.objects.all()), amount=self.amount(), reason="r", user=None
        ).amount

    def do_move_payment(self):
        move_payment(
            payment=self.any(Payment.objects.all()), amount=self.amount(), to=self.target(), user=None
        )

    def do_split(self):
        with self.keeping_the_charges():
            split_lines(
                shares=[(self.target(), D(self.random.randint(1, 7))) for _ in range(3)], **self.lines()
            )

    def do_move(self):
        with self.keeping_the_charges():
            move_lines(to=self.target(), **self.lines())

    def do_route(self):
        folio = self.folio()
        with self.keeping_the_charges():
            arrange_folio(
                owner=folio.owner,
                folio=folio,
                payer=folio.payer,
                parts=self.random.sample(Part.values, 2),
                user=None,
            )
            move_to_company(folio=self.folio(), company=self.firm, user=None)

    def do_allow(self):
        give_discount(amount=self.amount(), reason="r", **self.lines())

    def do_reverse(self):
        reverse_lines(reason="r", **self.lines())

    def do_invoice(self):
        invoice(self.lines()["folio"])

    def do_credit(self):
        issued = self.any(Invoice.objects.filter(credits=None))
        how = self.any([{}, {"reopen": True}, {"amount": self.amount()}])
        chosen = self.any([None, [self.any(issued.lines.order_by("id")).pk]])
        credit_invoice(invoice=issued, line_ids=chosen, reason="r", user=None, **how)

    def do_sleep(self):
        pass_time(self.clock, hours=15)

    def do_post_tonight(self):
        post_tonight(owner=self.folio().owner, user=None)

    def do_change(self):
        values = [
            {"departure": day(self.random.randint(2, 6))},
            {"adults": 1},
            {"extra_ids": tuple(self.extras[:2])},
        ]
        change(self.any(self.stays), **self.any(values))

    def do_something_to_a_stay(self):
        acts = [
            check_in,
            check_in,
            undo_check_in,
            cancel,
            mark_no_show,
            reinstate,
            check_out,
        ]
        stay = self.stay()
        # Most of them do not suit the stay's status, so the first that does is taken.
        *others, last = self.random.sample(acts, len(acts))
        for act in others:
            with suppress(Refusal):
                return act(**stay)
        return last(**stay)

    def dine_out(self):
        boards = {day(self.diner.randint(0, 3)): self.diner.choice(["", "HB"])}
        change_board_by_night(stay=self.stays[0], boards=boards, user=None)

    @contextmanager
    def keeping_the_charges(self):
        before = sum(Line.objects.values_list("amount", flat=True))
        yield
        assert sum(Line.objects.values_list("amount", flat=True)) == before


ACTIONS = [name for name in vars(Desk) if name.startswith("do_")]


def test_random_billing_reconciles_folios_invoices_and_journal(fresh, clock):
    done = Counter()

    @settings(max_examples=examples(25))
    @given(taxes, st.integers(0, 10**9))
    def a_few_days(rates, seed):
        with fresh(rates) as extras:
            set_terms(fee_percent=D("66.6"))
            desk, issued = Desk(Random(seed), clock, extras), {}
            for number, action in enumerate(["do_sleep", "do_sleep", *desk.random.choices(ACTIONS, k=60)]):
                with suppress(Refusal):
                    getattr(desk, action)()
                    done[action] += 1
                if number % 10 == 0:
                    with suppress(Refusal):
                        desk.dine_out()
                for row in Invoice.objects.values():
                    assert issued.setdefault(row["id"], row) == row
                if number % 15 == 0:
                    reconcile()
            assert sum(Payment.objects.values_list("amount", flat=True)) == desk.paid

    a_few_days()
    assert min(done[action] for action in ACTIONS) >= 5, done
