"""The staff's pages for registration forms. The guest signs under `site_signature`."""

from django.urls import path

from compliance.registration_forms import list_pages, stay_page

_LIST = "authorities/registration-forms"
_STAY = "reservations/stays/<int:pk>/registration/form"

urlpatterns = [
    path(f"{_LIST}/", list_pages.open_forms_page, name="registration_forms"),
    path(f"{_LIST}/arrivals/", list_pages.print_arrivals, name="print_registration_forms"),
    path(f"{_LIST}/archive/", list_pages.archive_page, name="registration_archive"),
    path(f"{_LIST}/<int:number>.pdf", list_pages.form_pdf, name="registration_form_pdf"),
    path("settings/registration-forms/", list_pages.settings, name="registration_settings"),
    path(f"{_STAY}/", stay_page.stay_page, name="stay_registration"),
    path(f"{_STAY}/<int:key>/tablet/", stay_page.tablet_page, name="registration_tablet"),
]
