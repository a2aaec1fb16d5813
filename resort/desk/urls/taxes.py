"""Tax rates and city tax have the addresses and names of any set-up section, but views of their own."""

from django.urls import re_path

from resort.desk.views import taxes

_SECTION = r"^settings/(?P<slug>taxes|city-tax)"
_ITEM = rf"{_SECTION}/(?P<pk>[0-9]{{1,18}})"

urlpatterns = [
    re_path(rf"{_SECTION}/new/$", taxes.tax_page, name="setup_new"),
    re_path(rf"{_ITEM}/$", taxes.tax_page, name="setup_item"),
    re_path(rf"{_ITEM}/delete/$", taxes.delete_tax_page, name="setup_delete"),
]
