from django.urls import path

from billing import urls as billing
from forecasting import urls as forecasting
from inquiries import urls as inquiries
from resort.api import urls as api
from resort.core.views import account, errors
from resort.desk.urls import calendars, front_desk, groups, imports, mail, outbox, rates, set_up, stays, taxes
from resort.desk.views import dashboard, health, night_audit, nightly, setup
from resort.site import urls as site

urlpatterns = [
    path("", dashboard.dashboard, name="dashboard"),
    path("setup/", setup.setup_page, name="setup"),
    path("sign-in/", account.sign_in, name="sign_in"),
    path("sign-out/", account.sign_out, name="sign_out"),
    path("account/", account.account_page, name="account"),
    path("sign-in/code/", account.second_step, name="second_step"),
    path("sign-in/forgotten/", account.forgotten_password, name="forgotten_password"),
    path("sign-in/reset/<slug:uidb64>/<slug:token>/", account.reset_password, name="reset_password"),
    path("health/", health.health, name="health"),
    path("health/web/", health.web_health, name="web_health"),
    path("night-audit/", night_audit.night_audit_page, name="night_audit"),
    path("nightly/", nightly.nightly_page, name="nightly"),
    path("jobs/<int:pk>/progress/", nightly.job_progress, name="job_progress"),
    *inquiries.urlpatterns,
    *forecasting.urlpatterns,
    *billing.urlpatterns,
    *site.urlpatterns,
    *api.urlpatterns,
    *front_desk.urlpatterns,
    *stays.urlpatterns,
    *groups.urlpatterns,
    *rates.urlpatterns,
    *calendars.urlpatterns,
    *mail.urlpatterns,
    *outbox.urlpatterns,
    *imports.urlpatterns,
    *taxes.urlpatterns,
    *set_up.urlpatterns,
]
handler400 = errors.bad_request
handler500 = errors.server_error
