"""Shorthand for the pages of e-invoices."""

from io import BytesIO
from zipfile import ZipFile

from django.urls import reverse
from pypdf import PdfReader

from billing.invoices.recipient import Buyer
from tests.support.files import day

NAME_ONLY = Buyer("", country="IT").named("Mario", "Rossi")
ROME = {"street": "Via Verdi 2", "postcode": "00100", "town": "Roma", "tax_code": "rssmra80a01h501u"}


def get(client, name, *args, **query):
    return client.get(reverse(name, args=args), query, follow=True)


def make(client, issued):
    return client.post(reverse("make_e_invoice", args=[issued.pk]), follow=True)


def attachments(pdf):
    return {name: data for name, [data] in PdfReader(BytesIO(pdf)).attachments.items()}


def zip_of(client):
    response = client.post(reverse("e_invoice_zip"), {"first": day(0), "last": day(0)})
    archive = ZipFile(BytesIO(response.getvalue()))
    return {name: archive.read(name) for name in archive.namelist()}
