"""Signing in, the property and its staff, the outbox, and the progress of jobs."""

from django.urls import path

from resort_core.views import account, job_progress, outbox, property_and_staff

urlpatterns = [
    path("sign-in/", account.sign_in, name="sign_in"),
    path("sign-in/code/", account.second_step, name="second_step"),
    path("sign-in/forgotten/", account.forgotten_password, name="forgotten_password"),
    path("sign-in/reset/<slug:uidb64>/<slug:token>/", account.reset_password, name="reset_password"),
    path("sign-out/", account.sign_out, name="sign_out"),
    path("account/", account.account_page, name="account"),
    path("settings/property/", property_and_staff.property_settings, name="property"),
    path("settings/legal-duties/", property_and_staff.legal_duties, name="legal_duties"),
    path("settings/staff/", property_and_staff.staff_list, name="staff"),
    path("settings/staff/new/", property_and_staff.staff_new, name="new_staff"),
    path("settings/staff/<int:pk>/", property_and_staff.staff_edit, name="edit_staff"),
    path("outbox/", outbox.outbox_page, name="outbox"),
    path("outbox/failed/", outbox.failed_mail, name="failed_mail"),
    path("outbox/<int:pk>/", outbox.mail_page, name="mail"),
    path("jobs/<int:pk>/progress/", job_progress.job_progress, name="job_progress"),
]
