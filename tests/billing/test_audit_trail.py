"""What a bill's history says, and what is stored for it."""

from decimal import Decimal as D

import pytest

from billing.audit_events import PaymentTaken
from billing.charge_moves import move_lines, split_lines
from billing.deposits import request_deposits
from billing.models import Folio, FolioName, Method
from billing.payment_moves import move_payment
from billing.refunds import refund
from resort_core import audit
from resort_core.audit_event_base import event_in
from resort_core.money import Money
from resort_core.staff.roles import Right, Role
from tests.support.bills import arrive, company, folio_of, ids, invoice, pay, post, standing
from tests.support.files import day

pytestmark = pytest.mark.usefixtures("books")


def history(*folios):
    return [entry.text for entry in audit.trail(*folios).reverse()]


def test_a_folios_entries_begin_with_its_name():
    stay = arrive()
    folio = folio_of(stay)
    request_deposits(owner=stay.reservation, instalments=[(day(1), D(10)), (day(2), D(1200))], user=None)
    post(folio, 30, "spa")
    refund(payment=pay(folio, 40, "card"), amount=D(10), reason="Too much", user=None)
    invoice(folio)
    assert history(folio) == [
        "Folio 1: deposit asked for: €10.00 by Wed 11 Jun 2025, €1,200.00 by Thu 12 Jun 2025",
        "Folio 1: posted €30.00 for spa",
        "Folio 1: card terminal, €40.00",
        "Folio 1: refunded €10.00, card terminal",
        "Folio 1: invoice INV-2025-00001 issued, €30.00",
    ]


def test_a_move_names_the_reservation_only_if_it_is_another():
    folio = folio_of(arrive())
    other = folio_of(arrive(name="Bo Other"))
    post(folio, 30)
    post(folio, 10)
    move_lines(folio=folio, line_ids=ids(standing(folio)), to=other, user=None)
    split_lines(
        folio=other, line_ids=ids(standing(other)), shares=[(other, D(1)), (company(), D(1))], user=None
    )
    companys = Folio.objects.get(number=2)
    move_payment(payment=pay(other, 5), amount=D(5), to=companys, user=None)
    assert history(folio)[-1] == f"Folio 1: moved 2 lines, €40.00, to folio 1 of {other.reservation}"
    assert history(companys) == [
        "Folio 2: opened",
        "Folio 2: €40.00 from folio 1 split 2 ways",
        "Folio 2: took over a payment of €5.00 from folio 1",
    ]


def test_an_entry_is_found_by_its_kind_and_keeps_its_values():
    folio = folio_of(arrive())
    post(folio, 30)
    pay(folio, "12.50")
    entry = audit.trail(folio).get(data__kind=PaymentTaken.kind())
    assert event_in(entry.data) == PaymentTaken(Method.CASH, Money(D("12.50"), "EUR"), folio=FolioName(1))


def test_the_roles_that_refusals_name_are_those_that_may_refund():
    """They say "needs a manager or a bookkeeper"."""
    assert Right.GIVE_REFUNDS.roles == (Role.MANAGER, Role.BOOKKEEPER)
