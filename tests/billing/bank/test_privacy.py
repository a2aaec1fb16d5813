"""A payer's name, IBAN and text are personal data."""

import json
import zipfile
from io import BytesIO

from billing.models import Payment
from billing.models.bank import BankTransfer
from resort.workflows.cancellation import cancel
from resort.workflows.privacy import erase_guest, export_guest
from tests.support.bank import OUR_IBAN, THEIR_IBAN, Movement, csv, send, unpaid_invoice


def test_export_and_erasure_and_the_statement_again(bank):
    issued = unpaid_invoice(70, name="Ada Müller")
    reservation = issued.folio.reservation
    cancel(stay=reservation.stays.get(), user=None)
    namesakes = unpaid_invoice(8, name="Ada Müller")
    movements = (
        Movement(70, f"{issued.number} for my daughter", "Bert Vater", iban=THEIR_IBAN),
        Movement(5, "Tip", "MUELLER ADA", iban=THEIR_IBAN),
        Movement(9, "Flowers from Ada Müller", "Some Florist"),
        Movement(8, namesakes.number, "Ada Müller", iban=OUR_IBAN),
    )
    send(*movements)

    with zipfile.ZipFile(BytesIO(export_guest(guest=reservation.guest, user=None))) as archive:
        exported = json.loads(archive.read("guest.json"))["bank_transfers"]
    assert [(row["payer"], row["iban"]) for row in exported] == [
        (each.payer, THEIR_IBAN) for each in movements[:2]
    ]

    erase_guest(guest=reservation.guest, user=None)
    assert send(*movements) == send(*movements, write=csv) == []
    assert list(BankTransfer.objects.order_by("id").values_list("payer", "iban", "text")) == [
        ("[erased]", "", "[erased]"),
        ("[erased]", "", "[erased]"),
        ("Some Florist", "", "Flowers from [erased]"),
        ("Ada Müller", OUR_IBAN, namesakes.number),
    ]
    assert Payment.objects.count() == 2


def test_a_card_number_is_masked_and_wages_are_not_stored(bank):
    movements = (Movement(5, "Karte 4242 4242 4242 4242"), Movement(-2000, "Lohn Juni", "Our Cook"))
    assert [each.text for each in send(*movements)] == ["Karte •••• 4242"]
    assert send(*movements) == []
