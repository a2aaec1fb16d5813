"""The lists of open bills, deposits due and receivables."""

from django.http import HttpResponse
from django.shortcuts import render

from billing.company_accounts import credits_by_company
from billing.deposits import unpaid_deposits
from billing.models import BillingSettings
from billing.receivables import AGES, Receivable, aged_by_debtor, balances_in_house, receivables
from billing.to_invoice_or_refund import folios_to_invoice_or_refund
from resort_core.money import round_money
from resort_core.staff.roles import Right
from resort_core.table_exports import FORMATS, download
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import page_of


@needs(Right.SEE_FOLIOS)
def open_bills(request: StaffRequest) -> HttpResponse:
    today = request.hotel.business_date
    is_over = request.GET.get("show") == "over"
    context = {
        "shown": "over" if is_over else "in-house",
        "page": page_of(folios_to_invoice_or_refund(today), request),
        "in_house": [] if is_over else balances_in_house(today),
        "can_invoice": BillingSettings.current().legal_name,
    }
    return render(request, "billing/open_bills.html", context)


@needs(Right.SEE_FOLIOS)
def deposit_list(request: StaffRequest) -> HttpResponse:
    rows = unpaid_deposits(request.hotel)
    overdue = [row for row in rows if row.due_on < request.hotel.business_date]
    context = {
        "tab": "deposits",
        "page": page_of(rows, request),
        "overdue": len(overdue),
        "amount": sum(row.unpaid for row in overdue),
    }
    return render(request, "billing/deposits.html", context)


@needs(Right.SEE_FOLIOS)
def receivable_list(request: StaffRequest) -> HttpResponse:
    rows = receivables(request.hotel.business_date)
    extension = request.GET.get("format", "")
    if extension in FORMATS:
        cells = (_exported(row, request.hotel.currency) for row in rows)
        return download("receivables", extension, ("Payer", "Invoice", "Date", "Due", "Age", "Unpaid"), cells)
    debtors = aged_by_debtor(rows)
    columns = zip(*(debtor.amounts for debtor in debtors), strict=True)
    context = {
        "tab": "receivables",
        "ages": AGES,
        "debtors": debtors,
        "credits": credits_by_company(),
        "totals": [sum(column) for column in columns],
        "page": page_of(rows, request),
    }
    return render(request, "billing/receivables.html", context)


def _exported(row: Receivable, currency: str) -> list[object]:
    invoice = row.invoice
    unpaid = round_money(row.amount, currency)
    return [invoice.buyer, invoice.number, invoice.issued_on, invoice.due_on, row.age, unpaid]
