"""Set-up, Invoices."""

from django.http import HttpResponse

from billing.forms.settings import SettingsForm
from billing.invoices.numbers import save_numbering
from reservations.views.setup import settings_page
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs


@needs(Right.MANAGE_PROPERTY)
def invoice_settings(request: StaffRequest) -> HttpResponse:
    form = SettingsForm(request.POST or None, hotel=request.hotel)

    def save() -> None:
        save_numbering(form.instance, form.last_numbers(), form.year)

    context = {"title": "Invoices", "two_columns": True}
    return settings_page(request, form, "form_page.html", context, save=save)
