"""The addresses of the staff pages that span apps."""

from django.urls import path, re_path

from resort.desk.portal_bookings import urls as portal_bookings
from resort.desk.views import (
    board_by_night,
    check_out,
    dashboard,
    first_setup,
    groups,
    health,
    imports,
    new_reservation,
    night_audit,
    nightly_job,
    privacy,
    registration_card,
    reservation,
    reservation_dates,
    reservation_details,
    setup_deletion,
    stay_actions,
    stay_change,
    tape_move,
    taxes,
)

# Tax rates and city tax have the addresses and names of any set-up section, but views of their own.
_TAX_SECTION = r"^settings/(?P<slug>taxes|city-tax)"
_TAX = rf"{_TAX_SECTION}/(?P<pk>[0-9]{{1,18}})"

urlpatterns = [
    path("", dashboard.dashboard, name="dashboard"),
    path("setup/", first_setup.setup_page, name="setup"),
    path("health/", health.health, name="health"),
    path("health/web/", health.web_health, name="web_health"),
    path("night-audit/", night_audit.night_audit_page, name="night_audit"),
    path("nightly/", nightly_job.nightly_page, name="nightly"),
    # Reservations and their stays
    path("reservations/new/", new_reservation.new_reservation, name="new_reservation"),
    path("reservations/walk-in/", new_reservation.new_reservation, {"walk_in": True}, name="walk_in"),
    path("reservations/<int:pk>/details/", reservation_details.details_page, name="reservation_details"),
    path("reservations/<int:pk>/", reservation.reservation_page, name="reservation"),
    path("reservations/<int:pk>/add-room/", stay_change.add_room_page, name="add_room"),
    path("reservations/<int:pk>/dates/", reservation_dates.dates_page, name="change_dates"),
    path("reservations/stays/<int:pk>/change/", stay_change.change_page, name="change_stay"),
    path("reservations/stays/<int:pk>/board/", board_by_night.board_page, name="board_by_night"),
    path("reservations/stays/<int:pk>/card/", registration_card.registration_card, name="registration_card"),
    path("reservations/stays/<int:pk>/check-out/", check_out.check_out_page, name="check_out"),
    path("reservations/stays/<int:pk>/<slug:name>/", stay_actions.stay_action, name="stay_action"),
    path("tape/stays/<int:pk>/", tape_move.tape_move, name="tape_move"),
    path("groups/<int:pk>/follow/", groups.follow_page, name="follow_block"),
    path("groups/<int:pk>/cancel/", groups.cancel_page, name="cancel_group"),
    *portal_bookings.urlpatterns,
    # Guests' data and imports
    path("guests/<int:pk>/export/", privacy.export_page, name="export_guest"),
    path("guests/<int:pk>/erase/", privacy.erase_page, name="erase_guest"),
    path("imports/", imports.import_list, name="imports"),
    path("imports/<int:pk>/", imports.import_page, name="import"),
    path("imports/<int:pk>/undo/", imports.undo_page, name="undo_import"),
    # Set-up
    re_path(rf"{_TAX_SECTION}/new/$", taxes.tax_page, name="setup_new"),
    re_path(rf"{_TAX}/$", taxes.tax_page, name="setup_item"),
    re_path(rf"{_TAX}/delete/$", taxes.delete_tax_page, name="setup_delete"),
    path("settings/<slug:slug>/<int:pk>/delete/", setup_deletion.delete_page, name="setup_delete"),
]
