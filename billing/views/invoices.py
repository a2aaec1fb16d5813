from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from io import BytesIO

from django import forms
from django.db.models import F, Q, QuerySet, Sum
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, render

from billing.folios import bill_folios
from billing.forms.invoices import CreditForm, MailInvoiceForm
from billing.invoices.credit_notes import creditable
from billing.invoices.document import Document
from billing.invoices.issue import pro_forma
from billing.invoices.pdf import file_name, render_pdf
from billing.models import Invoice, Kind, Line
from billing.settlement import owed_on
from billing.statement import Statement
from billing.views.folio_actions import act, sent, show
from resort_core.access import StaffRequest, needs
from resort_core.forms.base import DayField
from resort_core.money import round_money
from resort_core.outbox import mail_about
from resort_core.request_values import page_of, text_in
from resort_core.roles import Right
from resort_core.table_exports import FORMATS, download
from resort_core.text import fold

_HEADINGS = (
    "Number",
    "Date",
    "Due",
    "Payer",
    "Reservation or group",
    "Corrects",
    "Net",
    "Tax",
    "City tax",
    "Total",
)


class _Filter(forms.Form):
    first = DayField(required=False)
    last = DayField(required=False)


@needs(Right.SEE_FOLIOS)
def invoice_list(request: StaffRequest) -> HttpResponse:
    text = text_in(request, "q")
    period = _Filter(request.GET)
    found = Invoice.objects.defer("content").select_related("folio__reservation", "folio__block")
    if text:
        found = found.filter(
            Q(number__icontains=text)
            | Q(search_name__contains=fold(text))
            | Q(folio__reservation__reference__iexact=text)
        )
    if not period.is_valid():
        found = found.none()
    elif any(period.cleaned_data.values()):
        found = found.filter(
            issued_on__range=(
                period.cleaned_data["first"] or date.min,
                period.cleaned_data["last"] or date.max,
            )
        )
    if (extension := request.GET.get("format", "")) in FORMATS:
        return download("invoices", extension, _HEADINGS, _register(found, request.hotel.currency))
    context = {
        "tab": "invoices",
        "text": text,
        "period": period,
        "page": page_of(found.order_by("-id"), request),
    }
    return render(request, "billing/invoices.html", context)


@needs(Right.SEE_FOLIOS)
def invoice_page(request: StaffRequest, pk: int) -> HttpResponse:
    invoice = get_object_or_404(Invoice, pk=pk)
    context = {
        "invoice": invoice,
        "document": Document(**invoice.content),
        "owed": owed_on(invoice),
        "can_credit": not invoice.credits_id and creditable(invoice),
        "mails": mail_about(invoice),
    }
    return render(request, "billing/invoice.html", context)


@needs(Right.SEE_FOLIOS)
def invoice_pdf(request: StaffRequest, pk: int) -> FileResponse:
    return _pdf(Document(**get_object_or_404(Invoice, pk=pk).content))


@needs(Right.SEE_FOLIOS)
def pro_forma_pdf(request: StaffRequest, pk: int) -> FileResponse:
    folio = get_object_or_404(bill_folios(), pk=pk)
    return _pdf(pro_forma(folio, Statement(folio.owner, request.hotel).of(folio).to_come, request.hotel))


@needs(Right.TAKE_PAYMENTS)
def mail_invoice(request: StaffRequest, pk: int) -> HttpResponse:
    invoice = get_object_or_404(Invoice, pk=pk)
    form = MailInvoiceForm(sent(request), invoice=invoice, hotel=request.hotel, user=request.user)
    return act(request, form, invoice.get_absolute_url())


@needs(Right.GIVE_REFUNDS)
def credit_page(request: StaffRequest, pk: int) -> HttpResponse:
    invoice = get_object_or_404(Invoice, pk=pk, credits=None)
    form = CreditForm(sent(request), invoice=invoice, hotel=request.hotel, user=request.user)
    if "preview" in request.POST:
        return show(request, form, invoice.get_absolute_url())
    return act(request, form, invoice.get_absolute_url())


def _register(invoices: QuerySet[Invoice], currency: str) -> Iterator[list[object]]:
    lines = Line.objects.filter(invoice__in=invoices.values("pk"), kind=Kind.CITY_TAX)
    city_taxes = dict(lines.values_list("invoice").annotate(Sum("amount")))
    for row in invoices.annotate(tax=Sum("taxes__amount"), corrects=F("credits__number")).order_by("id"):
        city_tax = city_taxes.get(row.pk, Decimal(0))
        amounts = (row.total - row.tax - city_tax, row.tax, city_tax, row.total)
        names = (row.number, row.issued_on, row.due_on, row.buyer, str(row.folio.owner), row.corrects or "")
        yield [*names, *(round_money(amount, currency) for amount in amounts)]


def _pdf(document: Document) -> FileResponse:
    return FileResponse(BytesIO(render_pdf(document)), filename=file_name(document))
