"""The addresses of the bank's and the till's pages."""

from django.urls import path

from billing.views.till_receipts import till_receipt_page

urlpatterns = [
    path("billing/till-receipts/<int:pk>/", till_receipt_page, name="till_receipt"),
]
