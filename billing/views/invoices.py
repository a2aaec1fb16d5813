"""The invoice register, the pro forma, and the page that issues a credit note."""

from io import BytesIO

from django import forms
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, render

from billing.bill import statement_of
from billing.folios import bill_folios
from billing.forms.invoices import CreditForm
from billing.invoices.mail import printed_pdf
from billing.invoices.pro_forma import pro_forma
from billing.invoices.register import HEADINGS, find_invoices, register_rows
from billing.models import Invoice
from billing.views.form_page import form_page, sent_data, show_form
from resort_core.forms.fields import DayField
from resort_core.staff.roles import Right
from resort_core.table_exports import FORMATS, download
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import page_of, text_in


class _PeriodFilter(forms.Form):
    first = DayField(required=False)
    last = DayField(required=False)


@needs(Right.SEE_FOLIOS)
def invoice_list(request: StaffRequest) -> HttpResponse:
    text = text_in(request, "q")
    period = _PeriodFilter(request.GET)
    found = find_invoices(text, **period.cleaned_data) if period.is_valid() else Invoice.objects.none()
    extension = request.GET.get("format", "")
    if extension in FORMATS:
        return download("invoices", extension, HEADINGS, register_rows(found, request.hotel.currency))
    context = {
        "tab": "invoices",
        "text": text,
        "period": period,
        "page": page_of(found.order_by("-id"), request),
    }
    return render(request, "billing/invoices.html", context)


@needs(Right.SEE_FOLIOS)
def pro_forma_pdf(request: StaffRequest, pk: int) -> FileResponse:
    folio = get_object_or_404(bill_folios(), pk=pk)
    to_come = statement_of(folio, request.hotel).to_come
    pdf = printed_pdf(pro_forma(folio, to_come, request.hotel))
    return FileResponse(BytesIO(pdf.data), filename=pdf.name)


@needs(Right.GIVE_REFUNDS)
def credit_page(request: StaffRequest, pk: int) -> HttpResponse:
    invoice = get_object_or_404(Invoice, pk=pk, credits=None, is_advance=False)
    form = CreditForm(sent_data(request), invoice=invoice, hotel=request.hotel, user=request.user)
    if "preview" in request.POST:
        return show_form(request, form, invoice.get_absolute_url())
    return form_page(request, form, invoice.get_absolute_url())
