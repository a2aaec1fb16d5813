"""Mail to guests, and what the booking site tells staff."""

from django.urls import path

from resort.desk.views import guest_mail, site_setup

urlpatterns = [
    path("reservations/<int:pk>/mail/<slug:kind>/", guest_mail.letter_page, name="send_letter"),
    path("reservations/<int:pk>/new-link/", guest_mail.replace_link, name="replace_link"),
    path("reservations/<int:pk>/known-guest/", guest_mail.match_decided, name="decide_match"),
    path("notices/seen/", guest_mail.notices_seen, name="notices_seen"),
    path("settings/site/", site_setup.site_page, name="site_settings"),
    path("settings/site/<slug:role>/", site_setup.change_picture, name="change_picture"),
    path("settings/translations/", site_setup.translations_page, name="translations"),
    path("settings/mail/", site_setup.letter_list, name="letters"),
    path("settings/mail/<slug:kind>/<slug:language>/", site_setup.letter_page, name="letter"),
]
