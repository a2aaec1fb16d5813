from django.contrib import messages
from django.forms import modelform_factory
from django.http import HttpResponse
from django.shortcuts import redirect, render

from billing.models import BillingSettings
from reservations import locking
from resort.core import audit
from resort.core.access import StaffRequest, needs
from resort.core.errors import Stale
from resort.core.forms import field_for
from resort.core.paging import seen_in, start_again
from resort.core.roles import Right

_FIELDS = (
    "legal_name tax_number address email phone bank_details footer invoice_series credit_series "
    "language fees_are_taxed"
)
SettingsForm = modelform_factory(BillingSettings, fields=_FIELDS.split(), formfield_callback=field_for)


@needs(Right.MANAGE_PROPERTY)
def invoice_settings(request: StaffRequest) -> HttpResponse:
    settings = BillingSettings.current()
    form = SettingsForm(request.POST or None, instance=settings)
    if form.is_valid():
        try:
            with locking.locked_house():
                audit.refuse_if_changed(settings, seen=seen_in(request))
                form.save()
                audit.record(
                    settings, f"Changed: {', '.join(form.changed_data).replace('_', ' ')}", user=request.user
                )
        except Stale as stale:
            return start_again(request, stale)
        messages.success(
            request, "The settings are saved. Invoices that are issued already stay as they are."
        )
        return redirect("setup_home")
    context = {"title": "Invoices", "form": form, "two_columns": True, "version": audit.version(settings)}
    return render(request, "form_page.html", context)
