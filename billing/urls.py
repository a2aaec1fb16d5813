"""The addresses of the pages under Billing and Reports."""

from django.urls import path

from billing.views import advances, bill, company_accounts, invoices, lists, reports, settings, shifts

urlpatterns = [
    path("billing/", lists.open_bills, name="billing"),
    path("billing/deposits/", lists.deposit_list, name="deposits"),
    path("billing/receivables/", lists.receivable_list, name="receivables"),
    path("billing/companies/<int:pk>/", company_accounts.account_page, name="company_account"),
    path("billing/companies/<int:pk>/transfer/", company_accounts.transfer_page, name="company_transfer"),
    path("billing/companies/<int:pk>/credit/", company_accounts.use_credit_page, name="use_company_credit"),
    path("billing/transfers/<int:pk>/take-back/", company_accounts.take_back_page, name="take_back_transfer"),
    path("billing/reservations/<int:pk>/", bill.bill_page, name="bill"),
    path("billing/stays/<int:pk>/charge/", bill.charge_room, name="charge_room"),
    path("billing/groups/<int:pk>/", bill.bill_page, {"is_group": True}, name="group_bill"),
    path("billing/folios/<int:pk>/pro-forma.pdf", invoices.pro_forma_pdf, name="pro_forma"),
    path("billing/folios/<int:pk>/post-tonight/", bill.post_tonight_now, name="post_tonight"),
    path("billing/folios/<int:pk>/invoice-deposit/", advances.invoice_deposit, name="invoice_deposit"),
    path("billing/invoices/<int:pk>/credit-deposit/", advances.credit_deposit, name="credit_deposit"),
    path("billing/payments/<int:pk>/receipt.pdf", advances.deposit_receipt, name="deposit_receipt"),
    path("billing/folios/<int:pk>/<slug:name>/", bill.folio_action, name="folio_action"),
    path("billing/payments/<int:pk>/<slug:name>/", bill.payment_action, name="payment_action"),
    path("billing/invoices/", invoices.invoice_list, name="invoices"),
    path("billing/invoices/<int:pk>/credit/", invoices.credit_page, name="credit_invoice"),
    path("billing/shifts/", shifts.shift_list, name="shifts"),
    path("billing/shifts/<int:pk>/", shifts.shift_page, name="shift"),
    path("reports/", reports.report_page, name="reports"),
    path("reports/<slug:slug>/", reports.report_page, name="report"),
    path("settings/invoices/", settings.invoice_settings, name="invoice_settings"),
]
