"""The addresses of the pages under Authorities and Accountant."""

from compliance.accounting import urls as accounting
from compliance.city_tax import urls as city_tax
from compliance.e_invoices import urls as e_invoices
from compliance.guest_statistics import urls as guest_statistics
from compliance.police import urls as police
from compliance.registration_forms import urls as registration_forms

urlpatterns = [
    *police.urlpatterns,
    *registration_forms.urlpatterns,
    *guest_statistics.urlpatterns,
    *city_tax.urlpatterns,
    *e_invoices.urlpatterns,
    *accounting.urlpatterns,
]
