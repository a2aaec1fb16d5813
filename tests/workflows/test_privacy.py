import json
import zipfile
from decimal import Decimal as D
from io import BytesIO

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session

from billing.charge_moves import split_lines
from billing.discounts import give_discount
from billing.invoices.document import Document
from billing.invoices.mail import mail_document
from billing.models import Folio, Invoice
from billing.reports.report_list import REPORTS
from inquiries.inquiry_edits import record_inquiry
from reservations.models import Block, Guest, Note, Reservation
from resort.workflows.cancellation import cancel
from resort.workflows.check_out import check_out
from resort.workflows.privacy import erase_guest, export_guest
from resort_core.refusals import Refusal
from tests.support.bills import arrive, folio_of, ids, invoice, pay, pdf_text, post, report, standing
from tests.support.desk import hold_block, pass_time, sell, stay_request
from tests.support.files import stay as row

pytestmark = pytest.mark.usefixtures("books")


@pytest.fixture
def guest(staff, clock):
    """A past guest, whose name staff have typed wherever they could."""
    user, stay = (
        staff["manager"],
        arrive(1, name="Zelda Quix", reservation=Reservation(notes="Quix likes tea")),
    )
    Guest.objects.update(email="zq@quix.example", phone="+351 555 0101", country="FR", address="1 Quix Lane")
    guest, folio = Guest.objects.get(), folio_of(stay)
    other = sell(stay_request(9, guest_name="Somebody"), name="Bo Example")
    type(other).objects.filter(pk=other.pk).update(guest=guest)
    cancel(stay=other, user=user, reason="Ms Quix is ill")
    post(folio, 20, text="Flowers for Zelda", stay=stay), pass_time(clock, days=1)
    give_discount(folio=folio, line_ids=ids(standing()), amount=D(12), reason="Quix complained", user=user)
    pay(folio, 108, "transfer", note="From Z. Quix")
    [issued] = check_out(stay=stay, user=user, invoice=True)
    mail_document(document=Document.of(issued), about=issued, to="office@example.com", user=user)
    record_inquiry(guest="Z. Quix", email="ZQ@quix.example", message="Zelda here")
    record_inquiry(guest="Quix", email="work@quix.example", phone="+351-555-0101")
    record_inquiry(guest="Bo Example", email="bo@example.com")
    Note.objects.create(text="Call Zelda", guest=guest, author=user)
    Note.objects.create(text="ZELDA QUIX left a scarf.", author=user)
    Note.objects.create(
        text="Ask zq@quix.example", reservation=sell(stay_request(20), name="Cy").reservation, author=user
    )
    Block.objects.filter(pk=hold_block(1).pk).update(
        name="Wedding of Zelda Quix", search_name="wedding of zelda quix"
    )
    return guest


def _stored_text(model):
    # A session is stored as random letters, which hide a name and now and then spell one.
    if model is Session:
        return str([session.get_decoded() for session in Session.objects.all()])
    return str(list(model._base_manager.values_list()))


def tables_with(*words):
    texts = {model.__name__: _stored_text(model).lower() for model in apps.get_models()}
    return {name for name, text in texts.items() if any(word in text for word in words)}


def test_erase_guest_keeps_invoices(guest, as_role):
    def kept():
        figures = {slug: report(slug, -1, 20) for slug in REPORTS}
        return list(Invoice.objects.values()), figures, report("performance", 0, 1, "country")

    before, client = kept(), as_role("manager")
    assert tables_with("quix", "zelda") >= {
        "Guest",
        "Inquiry",
        "Mail",
        "AuditEntry",
        "Note",
        "Line",
        "Payment",
    }
    assert "2 inquiries" in client.get(f"/guests/{guest.pk}/erase/").text
    client.post(f"/guests/{guest.pk}/erase/", {"sure": "on"})
    assert tables_with("quix", "zelda", "555 0101", "555-0101", "5550101") == {"Invoice"}
    assert tables_with("bo example") >= {"Guest", "Inquiry"}
    assert kept() == before
    for address in (
        "/billing/invoices/",
        Invoice.objects.get().get_absolute_url(),
        Folio.objects.first().get_absolute_url(),
    ):
        assert client.get(address).status_code == 200


def test_the_export_has_their_data_and_invoices_and_nobody_elses(guest):
    archive = zipfile.ZipFile(BytesIO(export_guest(guest=guest, user=None)))
    data = json.loads(archive.read("guest.json"))
    assert (data["profile"]["address"], data["payments"][0]["note"]) == ("1 Quix Lane", "From Z. Quix")
    assert [len(data[name]) for name in ("reservations", "stays", "inquiries", "notes", "mail")] == [
        1,
        2,
        2,
        1,
        1,
    ]
    assert "Bo Example" not in str(data)
    assert "Zelda Quix" in pdf_text(archive.read("invoices/INV-2025-00001.pdf"))


def test_an_erased_payers_invoice_does_not_become_the_bookers():
    stay, friend = arrive(), Guest(name="Friend")
    folio = folio_of(stay)
    split_lines(folio=folio, line_ids=[post(folio, 10).pk], shares=[(folio, D(1)), (friend, D(1))], user=None)
    theirs = Folio.objects.get(guest=friend)
    pay(theirs, 5), invoice(theirs), erase_guest(guest=friend, user=None)
    assert zipfile.ZipFile(BytesIO(export_guest(guest=stay.reservation.guest, user=None))).namelist() == [
        "guest.json"
    ]


def test_a_guest_with_a_coming_stay_or_a_balance_is_not_erased():
    stay = sell(stay_request())
    pay(folio_of(stay), 10)
    with pytest.raises(Refusal, match="is not over"):
        erase_guest(guest=stay.reservation.guest, user=None)
    cancel(stay=stay, user=None)
    with pytest.raises(Refusal, match="has a balance"):
        erase_guest(guest=stay.reservation.guest, user=None)


def test_importing_the_same_file_does_not_bring_an_erased_guest_back(load):
    rows = [row("1", -9, guest_name="Zelda Quix", email="zq@quix.example")]
    load(rows)
    erase_guest(guest=Guest.objects.get(), user=None)
    load(rows)
    assert tables_with("quix") == set()
