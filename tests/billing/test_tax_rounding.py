"""The books round a line's tax as its invoice does."""

from decimal import Decimal as D

import pytest

from billing.invoices.document import Document
from billing.models import Line
from billing.reversals import reverse_lines
from tests.support.bills import accounts, arrive, folio_of, invoice, post, report, set_tax
from tests.support.files import stay as row

pytestmark = pytest.mark.usefixtures("books")


def test_on_a_half_cent_the_revenue_is_the_invoices_net():
    set_tax("drinks", 20)
    folio = folio_of(arrive())
    # Its tax is 1.675, and its net 8.375.
    line = post(folio, "10.05", "drinks")
    assert Document.of(invoice(folio)).taxes[1] == ["20%", "8.37", "1.68", "10.05"]
    assert line.net == D("8.37")
    assert accounts() == {"receivables": D("10.05"), "revenue:drinks": D("-8.37"), "tax:20": D("-1.68")}


def test_a_night_that_is_not_billed_is_rounded_alike(load):
    set_tax("lodging", 20)
    load([row("left", -3, 1, status="stayed", nightly_rate="10.05")])
    assert report("performance", -3, -3)["Total"]["Room revenue"] == D("8.37")


def test_reversing_a_line_of_the_first_release_leaves_no_revenue():
    set_tax("drinks", 20)
    folio = folio_of(arrive())
    line = post(folio, "10.05", "drinks")
    Line.objects.filter(pk=line.pk).update(net=D("8.38"))
    reverse_lines(folio=folio, line_ids=[line.pk], reason="Mistake", user=None)
    assert Line.objects.get(reverses=line).net == D("-8.38")
    assert accounts() == {}
