from django.urls import path

from forecasting import views as forecasting
from inquiries import views as inquiries
from reservations.views import house, stays
from resort.core.views import account, errors, settings
from resort.desk.views import dashboard, imports, nightly, setup

urlpatterns = [
    path("", dashboard.dashboard, name="dashboard"),
    path("setup/", setup.setup_page, name="setup"),
    path("sign-in/", account.sign_in, name="sign_in"),
    path("sign-out/", account.sign_out, name="sign_out"),
    path("password/", account.change_password, name="password"),
    path("reservations/", stays.stay_list, name="reservations"),
    path("reservations/without-room/", stays.misfit_list, name="misfits"),
    path("reservations/<int:pk>/", stays.reservation_page, name="reservation"),
    path("stays/<int:pk>/room/", stays.give_room, name="give_room"),
    path("inquiries/", inquiries.inquiry_list, name="inquiries"),
    path("inquiries/new/", inquiries.new_inquiry, name="new_inquiry"),
    path("inquiries/<int:pk>/", inquiries.inquiry_page, name="inquiry"),
    path("inquiries/<int:pk>/mark/", inquiries.mark, name="mark_inquiry"),
    path("forecast/", forecasting.forecast_page, name="forecast"),
    path("monthly/", house.monthly_page, name="monthly"),
    path("imports/", imports.import_list, name="imports"),
    path("imports/<int:pk>/", imports.import_page, name="import"),
    path("nightly/", nightly.nightly_page, name="nightly"),
    path("jobs/<int:pk>/progress/", nightly.job_progress, name="job_progress"),
    path("settings/property/", settings.property_settings, name="property"),
    path("settings/rooms/", house.rooms_page, name="rooms"),
    path("settings/staff/", settings.staff_list, name="staff"),
    path("settings/staff/new/", settings.staff_new, name="new_staff"),
    path("settings/staff/<int:pk>/", settings.staff_edit, name="edit_staff"),
]
handler500 = errors.server_error
