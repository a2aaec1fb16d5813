from django.urls import path

from billing import urls as billing
from forecasting import urls as forecasting
from inquiries import urls as inquiries
from resort.api import urls as api
from resort.desk.urls import front_desk, groups, imports, mail, outbox, rates, setup, stays, taxes
from resort.desk.views import dashboard, first_setup, health, night_audit, nightly
from resort.site import urls as site
from resort_channels import urls as channels
from resort_core.views import account, errors

urlpatterns = [
    path("", dashboard.dashboard, name="dashboard"),
    path("setup/", first_setup.setup_page, name="setup"),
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
    *channels.urlpatterns,
    *mail.urlpatterns,
    *outbox.urlpatterns,
    *imports.urlpatterns,
    *taxes.urlpatterns,
    *setup.urlpatterns,
]
handler400 = errors.bad_request
handler500 = errors.server_error
