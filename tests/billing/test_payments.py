from decimal import Decimal as D

import pytest

from billing.deposits import deposits_of, request_deposits, unpaid_deposits
from billing.models import Shift
from billing.payers import arrange_folio, move_to_company
from billing.payment_moves import move_payment
from billing.receivables import aged_by_debtor, receivables
from billing.refunds import refund
from billing.shifts import ShiftReport, close_shift
from billing.to_invoice_or_refund import folios_to_invoice_or_refund
from resort.workflows.cancellation import cancel
from resort_core.card_numbers import without_card_numbers
from resort_core.models import Property
from resort_core.refusals import Refusal
from tests.support.bills import accounts, arrive, balance, company, folio_of, invoice, pay, post, set_terms
from tests.support.desk import hold_block, pass_time, sell, stay_request
from tests.support.files import day

pytestmark = pytest.mark.usefixtures("books")


def give_back(payment, amount, user=None, **more):
    return refund(payment=payment, amount=D(amount), reason="Asked for", user=user, **more)


def test_partial_refunds():
    folio = folio_of(arrive())
    payment = pay(folio, 100)
    refunds = [give_back(payment, 30), give_back(payment, 20)]
    with pytest.raises(Refusal, match=r"at most €50\.00"):
        give_back(payment, 60)
    with pytest.raises(Refusal, match="Nothing is left"):
        give_back(refunds[0], 1)
    assert (balance(folio), {row.source for row in refunds}) == (-50, {payment})


def test_money_that_was_moved_is_refunded_where_it_went_and_only_once():
    folio = folio_of(arrive())
    payment = pay(folio, 100, "card")
    target = move_payment(payment=payment, amount=D(80), to=company(), user=None)
    with pytest.raises(Refusal, match=r"at most €20\.00"):
        give_back(payment, 21)
    give_back(target.payments.get(), 80)
    assert accounts() == {"paid:card": 20, "deposits": -20}


def test_the_desk_takes_back_only_its_own_mistake_in_an_open_shift(staff, clock):
    folio, clerk = folio_of(arrive()), staff["front_desk"]
    typo, right, others = (
        pay(folio, 1000, user=clerk),
        pay(folio, 100, "card", user=clerk),
        pay(folio, 5, user=staff["manager"]),
    )
    give_back(typo, 1000, clerk)
    for payment, amount, more in ((others, 5, {}), (right, 50, {}), (right, 100, {"method": "cash"})):
        with pytest.raises(Refusal, match="A refund needs a manager or a bookkeeper"):
            give_back(payment, amount, clerk, **more)
    close_shift(shift=right.shift, opening_cash=D(0), counted_cash=D(0), user=clerk)
    with pytest.raises(Refusal, match="needs a manager"):
        give_back(right, 100, clerk)


def test_a_cashiers_report_per_shift_and_method(staff):
    folio, user = folio_of(arrive()), staff["bookkeeper"]
    cash = pay(folio, 100, user=user)
    pay(folio, 40, "card", user), pay(folio, 7, user=staff["manager"]), give_back(cash, 30, user)
    move_payment(payment=cash, amount=D(10), to=company(), user=user)
    with pytest.raises(Refusal, match="somebody else's"):
        close_shift(shift=cash.shift, opening_cash=D(0), counted_cash=D(0), user=staff["front_desk"])
    close_shift(shift=cash.shift, opening_cash=D(200), counted_cash=D(268), user=user)
    pay(folio, 1, user=user)
    [closed] = ShiftReport.of_many([cash.shift])
    assert closed.takings == [("card", 1, 40, 0, 0), ("cash", 1, 100, 1, -30)]
    assert (closed.difference, Shift.objects.filter(user=user).count()) == (-2, 2)


def test_deposits_fall_due_by_the_booked_terms_until_they_are_paid(clock, as_role):
    set_terms(deposit=30)
    late, part, paid, gone, on_account = (
        sell(stay_request(20, 2), name=name) for name in ("Late", "Part", "Paid", "Gone", "Firm's")
    )
    pay(folio_of(part), 25), pay(folio_of(paid), 60), cancel(stay=gone, user=None)
    arrange_folio(owner=on_account.reservation, folio=None, payer=company(), parts=["lodging"], user=None)
    due = [(row.owner, row.due_on, row.unpaid) for row in unpaid_deposits(Property.current())]
    assert due == [(late.reservation, day(2), 60), (part.reservation, day(2), 35)]
    pass_time(clock, days=2)
    assert "Overdue" not in as_role("front_desk").get("/billing/deposits/").text
    pass_time(clock, days=1)
    assert "2 deposits are overdue, €95.00 in all" in as_role("front_desk").get("/billing/deposits/").text


def test_staff_can_ask_for_instalments_or_for_no_deposit():
    set_terms(deposit=30)
    stay, group = sell(stay_request(20, 2)), hold_block(2)
    request_deposits(owner=stay.reservation, instalments=[(day(9), D(70)), (day(1), D(50))], user=None)
    request_deposits(owner=group, instalments=[(day(5), D(500))], user=None)
    pay(folio_of(stay), 60)
    hotel = Property.current()
    assert [(row.due_on, row.unpaid) for row in unpaid_deposits(hotel)] == [(day(5), 500), (day(9), 60)]
    request_deposits(owner=stay.reservation, instalments=[], user=None)
    assert deposits_of(stay.reservation, hotel) == []


def test_receivables_are_aged_from_their_due_date_and_paid_oldest_first(staff, clock):
    source = folio_of(arrive(1, is_complimentary=True))
    folio = move_to_company(folio=source, company=company(payment_days=10), user=None)
    post(folio, 100), invoice(folio), pass_time(clock, days=35)
    post(folio, 50), invoice(folio), pay(folio, 30)
    [debtor] = aged_by_debtor(receivables(day(40)))
    assert (debtor.name, debtor.amounts) == ("Firm Ltd", [50, 70, 0, 0, 0, 120])
    assert aged_by_debtor(receivables(day(41)))[0].amounts == [50, 0, 70, 0, 0, 120]
    assert aged_by_debtor(receivables(day(101)))[0].amounts == [0, 0, 50, 0, 70, 120]
    with pytest.raises(Refusal, match="needs a manager"):
        pay(folio, 120, "written_off", staff["front_desk"], note="Bankrupt")
    loss = pay(folio, 120, "written_off", staff["bookkeeper"], note="Bankrupt")
    assert receivables(day(35)) == []
    with pytest.raises(Refusal, match="never paid"):
        give_back(loss, 120, method="cash")


def test_a_cancelled_stays_deposit_is_listed_until_it_is_refunded():
    stay = sell(stay_request())
    payment = pay(folio_of(stay), 60)
    assert not folios_to_invoice_or_refund(day(0))
    cancel(stay=stay, user=None)
    assert list(folios_to_invoice_or_refund(day(0))) == [payment.folio]
    give_back(payment, 60)
    assert not folios_to_invoice_or_refund(day(0))


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Visa 4111 1111 1111 1111 12/27", "Visa •••• 1111 12/27"),
        ("5555555555554444", "•••• 4444"),
        ("3782-822463-10005", "•••• 0005"),
        ("Receipt 4111111111111112", "Receipt 4111111111111112"),
        ("DE89 4111 1111 1111 1111 00", "DE89 4111 1111 1111 1111 00"),
    ],
)
def test_a_card_number_is_cut_to_its_last_digits(typed, kept):
    assert without_card_numbers(typed) == kept
