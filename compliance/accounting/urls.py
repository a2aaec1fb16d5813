"""The addresses of the accountant's pages."""

from django.urls import path

from compliance.accounting import accounts_page, month_pages

urlpatterns = [
    path("accountant/", month_pages.month_list, name="month_end"),
    path("accountant/accounts/", accounts_page.accounts_page, name="accounts"),
    path("accountant/months/<slug:slug>/", month_pages.month_page, name="month_end_month"),
    path("accountant/bundles/<int:pk>/", month_pages.download_bundle, name="month_end_bundle"),
]
