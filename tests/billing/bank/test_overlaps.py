"""Each transfer counts once, however the statements overlap."""

from dataclasses import replace
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from billing.bank.overlaps import overlap_of
from billing.bank.statement_files import read_statements
from billing.bank.statement_import import _unsaved, import_statement
from billing.models import Payment
from billing.models.bank import BankTransfer
from resort_core.tables.options import Options
from tests.support.bank import THEIR_IBAN, Movement, booking, camt, csv, outcomes, paid_on, send
from tests.support.files import day


@pytest.mark.parametrize("second_format", [camt, csv])
def test_bank_statement_twice(bank, second_format):
    ada = booking("Ada Example", 150)
    booking("Ben Maier", 200)
    booking("Cleo Maier", 200)
    named = Movement(150, f"Anzahlung\n{ada.reference}", "EXAMPLE ADA", days_ago=3, reference="1")
    ambiguous = Movement(200, "Urlaub", "Fam. Maier", reference="2")
    send(Movement(-80, "Strom", days_ago=4), named, ambiguous)
    report = import_statement(data=second_format(named, ambiguous, Movement(-5, days_ago=1)), user=None)

    assert (report.new, report.known, report.outgoing) == (0, 2, 1)
    assert outcomes(BankTransfer.objects.all()) == ["booked", "no_reference"]
    payment = Payment.objects.get()
    assert (payment.folio.reservation, payment.amount, payment.value_on) == (ada, 150, day(-3))


def test_two_identical_transfers_both_count(bank):
    ada = booking("Ada Example", 150, 150)
    transfer = Movement(150, ada.reference)
    assert len(send(transfer, write=csv)) == 1
    assert len(send(replace(transfer, reference="1"))) == 0
    # The bank's own reference tells them apart, although the first came as CSV.
    assert len(send(replace(transfer, reference="2"))) == 1
    assert len(send(transfer, transfer, write=csv)) == 0
    assert paid_on(ada) == 300


def test_the_same_amount_from_another_payer_is_new_and_an_unclear_one_is_asked_about(bank):
    ada = booking("Ada Example", 150, 150)
    send(Movement(150, ada.reference, "Ada Example"))
    assert outcomes(send(Movement(150, "Anzahlung", "Ben Other"), write=csv)) == ["no_reference"]
    assert outcomes(send(Movement(150, "Gutschrift", ""), write=csv)) == ["maybe_repeated"]


def test_a_batch_counts_once_as_its_sum_and_as_its_parts(bank):
    parts = (Movement(100, "One"), Movement(50, "Two"))
    batch = Movement(150, "Sammelgutschrift", "", batch=parts, reference="1")
    send(batch)
    assert send(batch, write=csv) == []

    earlier = replace(batch, days_ago=3, reference="2")
    whole = send(earlier, write=csv)
    assert [each.amount for each in send(earlier)] == [100, 50]
    assert outcomes(whole) == ["itemised"]
    assert send(earlier, write=csv) == send(earlier) == []


_MOVEMENTS = st.builds(
    Movement,
    amount=st.sampled_from([100, 200]),
    text=st.sampled_from(["B10001", "B100\n01", "B10002", "Urlaub", ""]),
    payer=st.sampled_from(["Ada Example", "Ben Müller"]),
    iban=st.sampled_from(["", THEIR_IBAN]),
    days_ago=st.integers(1, 3),
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(_MOVEMENTS, min_size=1, max_size=8),
    st.lists(st.tuples(st.sets(st.integers(1, 3)), st.sampled_from([camt, csv])), min_size=2, max_size=4),
)
def test_any_statements_of_whole_days_hold_each_transfer_once(movements, statements):
    stored = []
    ids = count(1)
    for days, write in statements:
        if chosen := [each for each in movements if each.days_ago in days]:
            [file] = read_statements(write(*chosen), Options(), "EUR")
            for new, twin in overlap_of(list(map(_unsaved, file.entries)), stored).new:
                assert twin is None
                new.pk = next(ids)
                stored.append(new)
    covered = set().union(*(days for days, _ in statements))
    expected = [(day(-each.days_ago), each.amount) for each in movements if each.days_ago in covered]
    assert sorted((each.value_on, each.amount) for each in stored) == sorted(expected)
