import re
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from billing.models import BillingSettings, Folio, Invoice, Line, Payment
from resort.tasks import send_mail
from tests.support.bills import (
    arrive,
    folio_of,
    invoice,
    pay,
    pdf_text,
    post,
    set_terms,
    standing,
)
from tests.support.desk import pass_time, sell, stay_request

pytestmark = pytest.mark.usefixtures("books")


def send(client, folio, name, /, **data):
    return client.post(f"/billing/folios/{folio.pk}/{name}/", {"key": uuid4()} | data, follow=True).text


@pytest.mark.parametrize("role", ["revenue", "housekeeping"])
def test_role_cannot_read_folios(as_role, role):
    stay = arrive()
    folio = folio_of(stay)
    post(folio, "987.65"), pay(folio, "1234.56")
    issued, client = invoice(folio), as_role(role)
    closed = [
        folio.get_absolute_url(),
        issued.get_absolute_url(),
        f"/billing/invoices/{issued.pk}.pdf",
        "/reports/deposits/",
    ]
    assert {client.get(address).status_code for address in closed} == {403}
    for address in (
        "/",
        f"/reservations/{stay.reservation_id}/",
        f"/guests/{stay.reservation.guest_id}/",
        "/search/?q=ada",
    ):
        assert not re.search(r"987\.65|1,234\.56|246\.91|INV-", client.get(address).text)


def test_a_payment_sent_twice_counts_once_and_a_refused_one_can_be_sent_again(as_role):
    folio, client, key = folio_of(arrive()), as_role("front_desk"), uuid4()
    assert "above zero" in send(client, folio, "pay", key=key, amount="0", method="cash")
    assert "smallest amount" in send(client, folio, "pay", key=key, amount="1.005", method="cash")
    for _ in range(2):
        send(client, folio, "pay", key=key, amount="50", method="card", note="4111 1111 1111 1111")
    assert list(Payment.objects.values_list("amount", "note")) == [(50, "•••• 1111")]


def test_lines_are_posted_discounted_split_and_moved_from_the_bill(as_role):
    folio, neighbour, client = folio_of(arrive()), arrive(name="Bo"), as_role("front_desk")
    assert "&lt;i&gt;Fish" in send(
        client, folio, "charge", what="restaurant", price="50", quantity=2, text="<i>Fish"
    )
    assert "Tick the lines first" in client.post(f"/billing/folios/{folio.pk}/split/", follow=True).text
    lines = Line.objects.get().pk
    assert "needs a manager" in send(client, folio, "discount", lines=lines, percent="11", reason="Cold")
    send(client, folio, "discount", lines=lines, percent="10", reason="Cold")
    send(client, folio, "split", lines=lines, names="Cy\n\nDi", **{f"share_{folio.pk}": "1"})
    assert "has been reversed, moved or invoiced" in send(
        client, folio, "reverse", lines=lines, reason="Late"
    )
    lines = standing(folio)[0].pk
    assert "No reservation has" in send(client, folio, "move", lines=lines, elsewhere="999")
    send(client, folio, "move", lines=lines, elsewhere=neighbour.room.number)
    assert {f.payer_name: f.balance for f in Folio.objects.all()} == {
        "Ada Example": 0,
        "Bo": 30,
        "Cy": 30,
        "Di": 30,
    }
    every_line = client.get(f"{folio.get_absolute_url()}?every").text
    assert "Reversal: Restaurant" in " ".join(every_line.split())


def test_an_invoice_is_issued_for_the_total_shown_then_mailed_and_credited(as_role, smtp):
    folio, client = folio_of(arrive()), as_role("bookkeeper")
    line, buyer = post(folio, 80), {"name": "Ada & Co", "language": "de"}
    refused = send(client, folio, "invoice", expected_total="70", **buyer)
    assert "comes to €80.00" in refused and 'value="80.000"' in refused
    assert "Rechnungskorrektur" not in send(client, folio, "invoice", expected_total="80", **buyer)
    address = Invoice.objects.get().get_absolute_url()
    client.post(f"{address}mail/", {"key": uuid4(), "to": "ada@example.com"})
    send_mail()
    [attachment] = smtp.messages[0].iter_attachments()
    assert smtp.messages[0]["Subject"] == "Rechnung INV-2025-00001 – Test Resort"
    assert "Ada & Co" in pdf_text(attachment.get_content())
    asked = {"key": uuid4(), "chosen": line.pk, "how": "amount", "amount": "30", "reason": "Kulanz"}
    assert "Grund: Kulanz" in client.post(f"{address}credit/", asked, follow=True).text
    assert (
        client.get("/billing/invoices/?q=ada&format=csv")
        .text.splitlines()[2]
        .endswith("INV-2025-00001,-30.00,0.00,0.00,-30.00")
    )
    assert client.get("/billing/receivables/?format=csv").text.splitlines()[1].endswith("Not yet due,50.00")


def test_the_check_out_page_shows_the_balance_and_settles_it(as_role, clock):
    set_terms(fee_percent=50)
    stay = arrive(3)
    pass_time(clock, days=1)
    client = as_role("front_desk")
    address, pk = f"/reservations/stays/{stay.pk}/check-out/", folio_of(stay).pk
    assert "€200.00" in client.post(address).text
    assert "€200.00" not in client.post(address, {"shown": "", "waive": "Ill"}).text
    asked = {"shown": "", "confirmed": "", "waive": "Ill", "invoice": "on", f"balance_{pk}": "100"}
    assert "has €100.00 to pay" in client.post(address, asked).text
    for text in ("Paid in full", "Only guests who are in the house"):
        assert text in client.post(address, asked | {f"by_{pk}": "card"}, follow=True).text
    assert Payment.objects.get().amount == 100


def test_the_invoice_settings_refuse_a_series_that_would_muddle_numbers(as_role):
    asked = {"legal_name": "New Lda", "address": "Rua 2", "credit_series": "CN", "language": "it"}
    assert (
        "capital letters and digits"
        in as_role("manager").post("/settings/invoices/", asked | {"invoice_series": "A-2025"}).text
    )
    as_role("manager").post("/settings/invoices/", asked | {"invoice_series": "A"})
    assert BillingSettings.current().legal_name == "New Lda"


def test_the_audit_and_the_lists_make_no_query_per_guest(as_role, staff, clock):
    set_terms(deposit=30)

    def queries(guests, today):
        for _ in range(guests):
            folio = folio_of(sell(stay_request(today, 9), check_in=True))
            post(folio, 5), invoice(folio), pay(folio, 1, user=staff["manager"]), sell(stay_request(20))
        with CaptureQueriesContext(connection) as audit:
            pass_time(clock, days=1)
        client = as_role("manager")
        with CaptureQueriesContext(connection) as pages:
            for name in (
                "",
                "deposits/",
                "receivables/",
                "invoices/",
                "shifts/",
                f"shifts/{folio.payments.get().shift_id}/",
            ):
                assert client.get(f"/billing/{name}").status_code == 200
        return len(audit), len(pages)

    assert queries(2, 0) == queries(5, 1)
