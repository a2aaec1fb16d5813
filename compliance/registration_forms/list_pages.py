"""Who has not signed yet, the forms that are kept, and the settings."""

from io import BytesIO

from django.contrib import messages
from django.db.models import QuerySet
from django.forms import modelform_factory
from django.http import FileResponse, Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from compliance.models.registration_forms import RegistrationForm, RegistrationSettings
from compliance.registration_forms import archive
from compliance.registration_forms.signers import open_forms
from compliance.registration_forms.signing import print_unsigned_forms
from reservations import stay_lists
from reservations.views.setup import settings_page
from resort_core.duties import Duty
from resort_core.forms.periods import PeriodForm
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import page_of, text_in

SettingsForm = modelform_factory(
    RegistrationSettings, fields=["allows_tablet", "keep_years", "first_number", "hotel_number"]
)


@needs(Right.SEE_DOCUMENTS, Duty.REGISTRATION_FORM)
def open_forms_page(request: StaffRequest) -> HttpResponse:
    forms = open_forms(request.hotel)
    context = {
        "forms": forms,
        "overdue": sum(due.is_overdue for due in forms),
        "settings": RegistrationSettings.current(request.hotel),
    }
    return render(request, "compliance/registration_forms/open_forms.html", context)


@needs(Right.SEE_DOCUMENTS, Duty.REGISTRATION_FORM)
@require_POST
def print_arrivals(request: StaffRequest) -> HttpResponseBase:
    today = request.hotel.business_date
    printed = print_unsigned_forms(stays=list(stay_lists.arrivals(today)), user=request.user)
    if not printed:
        messages.info(request, "None of today’s arrivals has a form to sign.")
        return redirect("registration_forms")
    forms = archive.all_forms().filter(pk__in=[form.pk for form in printed])
    return _pdf(request, forms, f"registration-forms-{today}")


@needs(Right.SEE_DOCUMENTS, Duty.REGISTRATION_FORM)
def archive_page(request: StaffRequest) -> HttpResponseBase:
    today = request.hotel.business_date
    this_month = {"first": str(today.replace(day=1)), "last": str(today)}
    period = PeriodForm(request.GET if "first" in request.GET else this_month)
    text = text_in(request, "q")
    forms = RegistrationForm.objects.none()
    if text:
        forms = archive.forms_found(text)
    elif period.is_valid():
        forms = archive.forms_of_period(**period.cleaned_data)
    if "pdf" in request.GET:
        return _pdf(request, forms.exclude(signed_at=None), "registration-forms")
    page = page_of(forms.order_by("-number"), request)
    context = {
        "period": period,
        "text": text,
        "page": page,
        "rows": [(form, archive.sheet_on(form)) for form in page],
    }
    return render(request, "compliance/registration_forms/archive.html", context)


@needs(Right.SEE_DOCUMENTS, Duty.REGISTRATION_FORM)
def form_pdf(request: StaffRequest, number: int) -> HttpResponseBase:
    forms = archive.all_forms().filter(number=number)
    if not forms.exists():
        raise Http404
    return _pdf(request, forms, f"registration-form-{number}")


@needs(Right.MANAGE_PROPERTY, Duty.REGISTRATION_FORM)
def settings(request: StaffRequest) -> HttpResponse:
    form = SettingsForm(request.POST or None, instance=RegistrationSettings.current(request.hotel))
    return settings_page(request, form, "form_page.html", {"title": "Registration forms"})


def _pdf(request: StaffRequest, forms: QuerySet[RegistrationForm], name: str) -> HttpResponseBase:
    try:
        pdf = archive.forms_as_pdf(forms, request.hotel)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("registration_archive")
    return FileResponse(BytesIO(pdf), filename=f"{name}.pdf")
