"""A deposit's invoice, its credit note, and its receipt."""

from io import BytesIO

from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404

from billing.advances.bill_deposits import BillDeposits
from billing.advances.receipts import receipt
from billing.bill import Bill
from billing.folios import bill_folios
from billing.forms.advances import AdvanceForm, CreditAdvanceForm
from billing.invoices.pdf import file_name, render_pdf
from billing.models import Invoice, Payment
from billing.views.form_page import form_page, sent_data
from resort_core.duties import Duty
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs


@needs(Right.TAKE_PAYMENTS, Duty.ADVANCES)
def invoice_deposit(request: StaffRequest, pk: int) -> HttpResponse:
    folio = get_object_or_404(bill_folios(), pk=pk)
    initial = {"from_profile": "profile" in request.GET}
    form = AdvanceForm(
        sent_data(request), folio=folio, hotel=request.hotel, user=request.user, initial=initial
    )
    return form_page(request, form, folio.get_absolute_url())


@needs(Right.GIVE_REFUNDS)
def credit_deposit(request: StaffRequest, pk: int) -> HttpResponse:
    invoice = get_object_or_404(Invoice, pk=pk, credits=None, is_advance=True)
    form = CreditAdvanceForm(sent_data(request), invoice=invoice, hotel=request.hotel, user=request.user)
    return form_page(request, form, invoice.get_absolute_url())


@needs(Right.SEE_FOLIOS, Duty.ADVANCES)
def deposit_receipt(request: StaffRequest, pk: int) -> FileResponse:
    payment = get_object_or_404(Payment, pk=pk, folio__in=bill_folios())
    amount = BillDeposits(Bill(payment.folio.owner, request.hotel), request.hotel).receipts.get(payment)
    if amount is None:
        raise Http404
    document = receipt(payment, amount, request.hotel)
    return FileResponse(BytesIO(render_pdf(document)), filename=file_name(document))
