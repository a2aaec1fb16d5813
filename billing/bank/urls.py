"""The addresses of the bank's and the till's pages."""

from django.urls import path

from billing.bank.views.transfer import transfer_page
from billing.bank.views.transfer_list import bank_page, check_again
from billing.views.till_receipts import till_receipt_page

urlpatterns = [
    path("billing/bank/", bank_page, name="bank"),
    path("billing/bank/check/", check_again, name="bank_check"),
    path("billing/bank/<int:pk>/", transfer_page, name="bank_transfer"),
    path("billing/till-receipts/<int:pk>/", till_receipt_page, name="till_receipt"),
]
