"""One e-invoice: making it, completing its recipient, and its XML. Also the settings of FatturaPA."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from billing.models import Invoice
from compliance.e_invoices.files import file_response, stored_file, xml_of
from compliance.e_invoices.forms import FatturaPaSettingsForm, RecipientForm
from compliance.e_invoices.preparation import prepare_e_invoice
from compliance.e_invoices.requirements import STANDARDS_BY_SLUG
from compliance.e_invoices.views.invoice import asked_version, e_invoice_or_404
from compliance.models.e_invoices import FatturaPaFile, FatturaPaSettings
from reservations.views.setup import settings_page
from resort_core.duties import Duty
from resort_core.forms.fields import show_refusal
from resort_core.idempotency import once, tell_outcome
from resort_core.refusals import Refusal, Stale
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs


@needs(Right.SEE_FOLIOS, Duty.FATTURAPA, Duty.FACTUR_X)
def e_invoice_xml(request: StaffRequest, pk: int, slug: str) -> HttpResponseBase:
    e_invoice = asked_version(request, pk)
    standard = STANDARDS_BY_SLUG.get(slug)
    if standard not in e_invoice.standards:
        raise Http404
    try:
        return file_response(xml_of(e_invoice, standard))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(e_invoice.invoice)


@needs(Right.SEE_FOLIOS, Duty.FATTURAPA)
def fatturapa_file(request: StaffRequest, pk: int) -> HttpResponseBase:
    """Also one that was replaced."""
    return file_response(stored_file(get_object_or_404(FatturaPaFile, pk=pk)))


@needs(Right.TAKE_PAYMENTS, Duty.FATTURAPA, Duty.FACTUR_X)
@require_POST
def make_e_invoice(request: StaffRequest, pk: int) -> HttpResponse:
    invoice = get_object_or_404(Invoice, pk=pk)
    try:
        prepared = prepare_e_invoice(invoice=invoice, user=request.user)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{prepared.file or 'The e-invoice'} is ready.")
    return redirect(invoice)


@needs(Right.TAKE_PAYMENTS, Duty.FATTURAPA, Duty.FACTUR_X)
def recipient_page(request: StaffRequest, pk: int) -> HttpResponse:
    e_invoice = e_invoice_or_404(request, pk)
    if not e_invoice.as_issued:
        raise Http404
    form = RecipientForm(request.POST or None, e_invoice=e_invoice, hotel=request.hotel)
    if form.is_valid():
        try:
            tell_outcome(request, once(form, lambda: form.perform(request.user)))
            return redirect(e_invoice.invoice)
        except Stale as stale:
            messages.error(request, str(stale))
            return redirect(e_invoice.invoice)
        except Refusal as refusal:
            show_refusal(form, refusal)
    context = {"form": form, "e_invoice": e_invoice, "invoice": e_invoice.invoice}
    return render(request, "compliance/e_invoices/recipient.html", context)


@needs(Right.MANAGE_PROPERTY, Duty.FATTURAPA)
def fatturapa_settings(request: StaffRequest) -> HttpResponse:
    form = FatturaPaSettingsForm(request.POST or None, instance=FatturaPaSettings.current())
    return settings_page(request, form, "compliance/e_invoices/settings.html", {"title": "FatturaPA"})
