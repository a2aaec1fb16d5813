from django.forms import modelform_factory
from django.http import HttpResponse

from billing.models import BillingSettings
from reservations.setup.views import settings_page
from resort.core.access import StaffRequest, needs
from resort.core.forms import field_for
from resort.core.roles import Right

_FIELDS = (
    "legal_name tax_number address email phone bank_details footer invoice_series credit_series "
    "language fees_are_taxed"
)
SettingsForm = modelform_factory(BillingSettings, fields=_FIELDS.split(), formfield_callback=field_for)


@needs(Right.MANAGE_PROPERTY)
def invoice_settings(request: StaffRequest) -> HttpResponse:
    form = SettingsForm(request.POST or None, instance=BillingSettings.current())
    return settings_page(request, form, "form_page.html", {"title": "Invoices", "two_columns": True})
