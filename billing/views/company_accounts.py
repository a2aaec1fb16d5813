"""A company's account, its transfers and its credit."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from billing.advances.notices import tells_of_advances
from billing.company_accounts import credit_payments, transfer_payments, transfers
from billing.folios import company_account_folios
from billing.forms.company_accounts import InvoicesForm, TakeBackForm, TransferForm, UseCreditForm
from billing.receivables import unpaid_invoices_of
from billing.views.form_page import form_page, sent_data
from reservations.models import Company
from resort_core import audit
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import page_of


@needs(Right.SEE_FOLIOS)
def account_page(request: StaffRequest, pk: int) -> HttpResponse:
    company = get_object_or_404(Company, pk=pk)
    unpaid = unpaid_invoices_of(company, request.hotel.business_date)
    credit = credit_payments(company)
    page = page_of(transfer_payments().filter(folio__company=company).order_by("-id"), request)
    context = {
        "company": company,
        "unpaid": unpaid,
        "owed": sum(row.amount for row in unpaid),
        "credit": sum(credit.values()),
        "credit_payments": credit.items(),
        "page": page,
        "transfers": transfers(list(page)),
        "trail": audit.trail(*company_account_folios().filter(company=company))[:100],
    }
    return render(request, "billing/company_account.html", context)


@needs(Right.TAKE_PAYMENTS)
def transfer_page(request: StaffRequest, pk: int) -> HttpResponse:
    return _pay_invoices(request, pk, TransferForm)


@needs(Right.TAKE_PAYMENTS)
def use_credit_page(request: StaffRequest, pk: int) -> HttpResponse:
    return _pay_invoices(request, pk, UseCreditForm)


@needs(Right.GIVE_REFUNDS)
@tells_of_advances
def take_back_page(request: StaffRequest, pk: int) -> HttpResponse:
    payment = get_object_or_404(transfer_payments(), pk=pk)
    form = TakeBackForm(sent_data(request), payment=payment, hotel=request.hotel, user=request.user)
    return form_page(request, form, payment.folio.get_absolute_url())


def _pay_invoices(request: StaffRequest, pk: int, form_class: type[InvoicesForm]) -> HttpResponse:
    company = get_object_or_404(Company, pk=pk)
    form = form_class(sent_data(request), company=company, hotel=request.hotel, user=request.user)
    return form_page(request, form, form.folio.get_absolute_url())
