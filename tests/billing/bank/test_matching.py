"""What is booked without a person, and what waits."""

from dataclasses import replace
from decimal import Decimal as D

import pytest

from billing.bank import matching
from billing.bank.decisions import reopen_transfer
from billing.bank.references import References
from billing.bank.suggestions import suggestions_for
from billing.company_accounts import credit_of, enter_transfer, take_back_transfer
from billing.deposits import request_deposits
from billing.models import BillingSettings, Invoice, Payment
from billing.receivables import receivables
from reservations.models import Reservation
from resort_core.consequence_warnings import Question
from resort_core.models import Property
from tests.support.bank import THEIR_IBAN, Movement, booking, outcomes, paid_on, send, unpaid_invoice
from tests.support.bills import company, folio_of, pay
from tests.support.desk import hold_block, pass_time
from tests.support.files import day

pytestmark = pytest.mark.usefixtures("bank")


def first_folio_of(reservation):
    return folio_of(reservation.stays.get())


def test_references_as_payers_write_them():
    ada = booking()
    Reservation.objects.update(reference="B10012", portal_code="4711.0815.99")
    issued = unpaid_invoice(100)
    references = References(day(0))

    def found(text):
        return [
            (each.bill.reservation, each.invoice_id) for each in references.mentions_in(text) if each.is_clear
        ]

    for text in ("b10012", "B 100 12", "B100\n12 danke", "BuchungB10012", "SVWZ+B-10012,", "Nr. 4711081599"):
        assert found(text) == [(ada.pk, None)], text
    for text in ("inv 2025 00001", "INV-2025-000\n01", "Fatt. INV/2025/1", "RE 2025-00001 vom 1.6."):
        assert found(text) == [(issued.folio.reservation_id, issued.pk)], text
    for text in ("B100123", "AB10012", "10012", "INV-2025-00010", "INV-2024-00001", ""):
        assert found(text) == [], text


def test_a_named_reservation_is_paid_only_by_an_amount_that_fits():
    cases = [
        (150, "Somebody Else", "booked"),
        (350, "Somebody Else", "booked"),
        (500, "Somebody Else", "booked"),
        # Rounded up by the guest. From a stranger it may be a mistyped reference.
        (160, "MUELLER, Ada", "booked"),
        (160, "Somebody Else", "other_amount"),
        (140, "Ada Müller", "other_amount"),
        (501, "Ada Müller", "other_amount"),
    ]
    bookings = [booking("Ada Müller", 150, 200) for _ in cases]
    pairs = list(zip(cases, bookings, strict=True))
    transfers = send(*(Movement(amount, each.reference, payer) for (amount, payer, _), each in pairs))
    assert outcomes(transfers) == [outcome for _, _, outcome in cases]
    assert [paid_on(each) for each in bookings] == [150, 350, 500, 160, 0, 0, 0]


def test_neither_name_nor_amount_books_anything():
    ada = booking("Ada Example", 150)
    ben = booking("Ben Other", 150)
    transfers = send(
        Movement(150, "Anzahlung", "Ada Example"),
        Movement(150, f"{ada} oder {ben}"),
        Movement(150, ada.reference, currency="CHF"),
        Movement(150, f"Retoure {ada}", is_reversal=True),
    )
    assert outcomes(transfers) == ["no_reference", "several_bills", "other_currency", "reversal"]
    assert not Payment.objects.exists()
    assert outcomes(send(Movement(300, f"{ada} und {ben}"))) == ["booked"]
    assert (paid_on(ada), paid_on(ben)) == (150, 150)


def test_invoices_of_a_company_and_of_a_guest():
    firm = company("Alpen Reisen GmbH")
    first, second, third = (unpaid_invoice(amount, firm) for amount in (100, 200, 300))
    own = unpaid_invoice(70)
    transfers = send(
        Movement(300, f"{first.number.lower()}, {second.sequence:05}", "ALPEN REISEN"),
        Movement(290, third.number, "ALPEN REISEN"),
        Movement(70, own.number, days_ago=3),
        Movement(70, own.number),
    )
    assert outcomes(transfers) == ["booked", "other_amount", "booked", "nothing_due"]
    assert [row.invoice for row in receivables(day(0))] == [third]
    assert transfers[0].matches.get().payment.folio.is_account
    assert credit_of(firm) == 0


def test_a_group_is_known_by_its_name():
    group = hold_block(2)
    group.name = "Chorverein Ulm"
    group.save()
    request_deposits(owner=group, instalments=[(day(1), D(400))], user=None)
    assert outcomes(send(Movement(400, "CHORVEREIN ULM"))) == ["booked"]
    assert Payment.objects.get().folio.block == group


def test_what_was_typed_in_is_linked_and_never_booked_twice():
    named, unnamed, twice, long_ago, mistyped = (
        booking(f"Ada {name}", 150, 150) for name in ["Aa", "Bb", "Cc", "Dd", "Ff"]
    )
    pay(first_folio_of(named), 150, "transfer")
    pay(first_folio_of(unnamed), 150, "transfer")
    pay(first_folio_of(twice), 100, "transfer")
    pay(first_folio_of(twice), 50, "transfer")
    pay(first_folio_of(long_ago), 150, "transfer", value_on=day(-20))
    pay(first_folio_of(mistyped), 105, "transfer")
    firm = company()
    issued = unpaid_invoice(80, firm)
    enter_transfer(company=firm, amount=D(80), value_on=day(-2), parts={issued.pk: D(80)}, user=None)
    before = Payment.objects.count()
    transfers = send(
        Movement(150, named.reference),
        Movement(150, "Urlaub", "BB ADA"),
        Movement(150, twice.reference),
        Movement(80, issued.number),
        Movement(150, long_ago.reference),
        Movement(150, mistyped.reference),
    )
    assert outcomes(transfers) == ["linked"] * 4 + ["maybe_typed_in"] * 2
    assert Payment.objects.count() == before
    # The typed payment stands for one transfer only, so this is the second instalment.
    assert outcomes(send(Movement(150, named.reference, days_ago=1))) == ["booked"]


def test_the_desk_is_warned_of_what_the_statement_has_booked():
    ada = booking("Ada Example", 150)
    send(Movement(150, ada.reference))
    with pytest.raises(Question, match="from the bank statement"):
        pay(first_folio_of(ada), 150, "transfer", accepted="")


def test_a_match_that_is_taken_back_waits_for_a_person():
    BillingSettings.objects.update(advances_are_taxed=True)
    ada = booking("Ada Example", 150)
    firm = company()
    movements = (Movement(150, ada.reference), Movement(80, unpaid_invoice(80, firm).number))
    deposit, of_firm = send(*movements)
    assert Invoice.objects.get(is_advance=True).total == 150
    reopen_transfer(transfer=deposit, reason="Wrong guest", user=None)
    # As on the company's own page.
    take_back_transfer(payment=of_firm.matches.get().payment, reason="Wrong firm", user=None)
    send(*movements)
    assert outcomes([deposit, of_firm]) == ["taken_back"] * 2
    assert sum(payment.amount for payment in Payment.objects.all()) == 0
    assert sum(each.total for each in Invoice.objects.filter(is_advance=True)) == 0


def test_reversals():
    ada = booking("Ada Example", 150, 150)
    transfer = Movement(150, ada.reference, "Ada Example", days_ago=5, iban=THEIR_IBAN)
    reversal = replace(transfer, amount=-150, is_reversal=True, days_ago=4)
    assert outcomes(send(transfer, reversal)) == ["reversed"] * 2
    assert paid_on(ada) == 0

    [booked] = send(replace(transfer, days_ago=3))
    [later] = send(replace(reversal, days_ago=2))
    assert (later.cause, later.earlier, paid_on(ada)) == ("reversal", booked, 150)
    reopen_transfer(transfer=booked, reason="Recalled", user=None)
    assert (outcomes([booked, later]), paid_on(ada)) == (["reversed"] * 2, 0)


def test_a_later_run_books_what_was_early_or_left_over(clock, monkeypatch):
    monkeypatch.setattr(matching, "MAX_SECONDS", 0)
    monkeypatch.setattr(matching, "_AT_ONCE", 1)
    ada = booking("Ada Example", 150, 150)
    transfers = send(*(Movement(150, ada.reference, days_ago=days) for days in (2, 1, -1)))
    assert outcomes(transfers) == ["booked", "unchecked", "unchecked"]
    matching.match_transfers(user=None)
    assert outcomes(transfers) == ["booked", "booked", "unchecked"]

    monkeypatch.setattr(matching, "MAX_SECONDS", 20)
    early = send(Movement(200, ada.reference, days_ago=-1))
    assert outcomes(early) == ["future"]
    pass_time(clock, days=1)
    matching.match_transfers(user=None)
    assert (outcomes(early), paid_on(ada)) == (["booked"], 500)


def test_firms_whose_names_end_alike_are_not_related():
    unpaid_invoice(500, company("Huber Reisen GmbH"))
    unpaid_invoice(600, name="Gruber Reisen S.r.l.")
    family = unpaid_invoice(700, name="Eva Maier")
    [transfer] = send(Movement("90", "Danke", payer="Maier Reisen KG"))
    suggested = suggestions_for([transfer], Property.current(), most=5)[transfer]
    assert [(due.invoice, each.reasons) for each in suggested for due in each.parts if due.invoice] == [
        (family, ["same surname"])
    ]
