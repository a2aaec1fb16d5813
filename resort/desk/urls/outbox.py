"""The outbox."""

from django.urls import path

from resort_core.views import outbox

urlpatterns = [
    path("outbox/", outbox.outbox_page, name="outbox"),
    path("outbox/failed/", outbox.failed_mail, name="failed_mail"),
    path("outbox/<int:pk>/", outbox.mail_page, name="mail"),
]
