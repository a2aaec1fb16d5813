from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from billing.company_accounts import credit_payments, transfer_payments, transfers
from billing.folios import accounts, named_folios
from billing.forms.company_accounts import InvoicesForm, TakeBackForm, TransferForm, UseCreditForm
from billing.receivables import receivables
from billing.views.folio_actions import act, sent
from reservations.models import Company
from resort_core import audit
from resort_core.access import StaffRequest, needs
from resort_core.request_values import page_of
from resort_core.roles import Right


@needs(Right.SEE_FOLIOS)
def account_page(request: StaffRequest, pk: int) -> HttpResponse:
    company = get_object_or_404(Company, pk=pk)
    unpaid = receivables(request.hotel.business_date, named_folios().filter(company=company))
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
        "trail": audit.trail(*accounts().filter(company=company))[:100],
    }
    return render(request, "billing/company_account.html", context)


@needs(Right.TAKE_PAYMENTS)
def transfer_page(request: StaffRequest, pk: int) -> HttpResponse:
    return _pay_invoices(request, pk, TransferForm)


@needs(Right.TAKE_PAYMENTS)
def use_credit_page(request: StaffRequest, pk: int) -> HttpResponse:
    return _pay_invoices(request, pk, UseCreditForm)


@needs(Right.GIVE_REFUNDS)
def take_back_page(request: StaffRequest, pk: int) -> HttpResponse:
    payment = get_object_or_404(transfer_payments(), pk=pk)
    form = TakeBackForm(sent(request), payment=payment, hotel=request.hotel, user=request.user)
    return act(request, form, payment.folio.get_absolute_url())


def _pay_invoices(request: StaffRequest, pk: int, kind: type[InvoicesForm]) -> HttpResponse:
    company = get_object_or_404(Company, pk=pk)
    form = kind(sent(request), company=company, hotel=request.hotel, user=request.user)
    return act(request, form, form.folio.get_absolute_url())
