"""Noting a payment's till receipt afterwards."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from billing.forms.payments import TillReceiptForm
from billing.models import Payment
from billing.till_receipts import has_till
from billing.views.form_page import form_page, sent_data
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs


@needs(Right.TAKE_PAYMENTS)
def till_receipt_page(request: StaffRequest, pk: int) -> HttpResponse:
    payment = get_object_or_404(Payment, pk=pk)
    if not (has_till(request.hotel) or payment.till_receipt):
        raise Http404
    form = TillReceiptForm(sent_data(request), payment=payment, hotel=request.hotel, user=request.user)
    return form_page(request, form, payment.folio.get_absolute_url())
