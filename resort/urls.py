from django.urls import URLPattern, path

from billing import urls as billing
from forecasting import views as forecasting
from inquiries import views as inquiries
from reservations.setup import views as set_up
from reservations.views import blocks, day_lists, house, housekeeping, notes, profiles, rates, stays
from resort.core.views import account, errors, outbox, settings
from resort.desk.views import (
    actions,
    booking,
    changing,
    dashboard,
    departure,
    imports,
    night_audit,
    nightly,
    privacy,
    reservation,
    setup,
    tape,
)


def _profile_urls(folder: str, kind: str) -> list[URLPattern]:
    return [
        path(f"{folder}/", profiles.profile_list, {"kind": kind}, name=folder),
        path(f"{folder}/new/", profiles.edit_profile, {"kind": kind}, name=f"new_{kind}"),
        path(f"{folder}/<int:pk>/", profiles.profile_page, {"kind": kind}, name=kind),
        path(f"{folder}/<int:pk>/edit/", profiles.edit_profile, {"kind": kind}, name=f"edit_{kind}"),
        path(f"{folder}/<int:pk>/merge/", profiles.merge_page, {"kind": kind}, name=f"merge_{kind}"),
    ]


urlpatterns = [
    path("", dashboard.dashboard, name="dashboard"),
    path("setup/", setup.setup_page, name="setup"),
    path("sign-in/", account.sign_in, name="sign_in"),
    path("sign-out/", account.sign_out, name="sign_out"),
    path("password/", account.change_password, name="password"),
    path("reservations/", stays.stay_list, name="reservations"),
    path("reservations/without-room/", stays.misfit_list, name="misfits"),
    path("reservations/new/", booking.new_reservation, name="new_reservation"),
    path("reservations/walk-in/", booking.new_reservation, {"walk_in": True}, name="walk_in"),
    path("reservations/<int:pk>/", reservation.reservation_page, name="reservation"),
    path("reservations/<int:pk>/details/", reservation.details_page, name="reservation_details"),
    path("reservations/<int:pk>/add-room/", changing.add_room_page, name="add_room"),
    path("reservations/stays/<int:pk>/change/", changing.change_page, name="change_stay"),
    path("reservations/stays/<int:pk>/card/", reservation.registration_card, name="registration_card"),
    path("reservations/stays/<int:pk>/check-out/", departure.check_out_page, name="check_out"),
    path("reservations/stays/<int:pk>/<slug:name>/", actions.stay_action, name="stay_action"),
    path("tape/", tape.tape_page, name="tape"),
    path("tape/data/", tape.tape_data, name="tape_data"),
    path("tape/assign/", tape.tape_assign, name="tape_assign"),
    path("tape/stays/<int:pk>/", tape.tape_move, name="tape_move"),
    path("availability/", rates.availability_page, name="availability"),
    path("rates/", rates.rate_calendar, name="rates"),
    path("lists/", day_lists.day_list, name="day_list"),
    path("search/", stays.search_page, name="search"),
    path("groups/", blocks.block_list, name="blocks"),
    path("groups/new/", blocks.edit_block, name="new_block"),
    path("groups/<int:pk>/", blocks.block_page, name="block"),
    path("groups/<int:pk>/edit/", blocks.edit_block, name="edit_block"),
    path("groups/<int:pk>/release/", blocks.release, name="release_block"),
    path("groups/<int:pk>/rooming-list/", blocks.rooming_list, name="rooming_list"),
    path("guests/suggestions/", profiles.guest_suggestions, name="guest_suggestions"),
    *_profile_urls("guests", "guest"),
    path("guests/<int:pk>/export/", privacy.export_page, name="export_guest"),
    path("guests/<int:pk>/erase/", privacy.erase_page, name="erase_guest"),
    *_profile_urls("companies", "company"),
    path("notes/", notes.notes_page, name="notes"),
    path("notes/<int:pk>/done/", notes.note_done, name="note_done"),
    path("housekeeping/", housekeeping.housekeeping, name="housekeeping"),
    path("housekeeping/rooms/<int:pk>/", housekeeping.room_state, name="room_state"),
    path("housekeeping/out-of-order/", housekeeping.new_outage, name="new_outage"),
    path("housekeeping/out-of-order/<int:pk>/end/", housekeeping.close_outage, name="end_outage"),
    path("photos/<int:pk>.jpg", set_up.photo, name="photo"),
    path("inquiries/", inquiries.inquiry_list, name="inquiries"),
    path("inquiries/new/", inquiries.new_inquiry, name="new_inquiry"),
    path("inquiries/<int:pk>/", inquiries.inquiry_page, name="inquiry"),
    path("inquiries/<int:pk>/mark/", inquiries.mark, name="mark_inquiry"),
    path("forecast/", forecasting.forecast_page, name="forecast"),
    *billing.urlpatterns,
    path("night-audit/", night_audit.night_audit_page, name="night_audit"),
    path("outbox/", outbox.outbox_page, name="outbox"),
    path("outbox/<int:pk>/", outbox.mail_page, name="mail"),
    path("imports/", imports.import_list, name="imports"),
    path("imports/<int:pk>/", imports.import_page, name="import"),
    path("nightly/", nightly.nightly_page, name="nightly"),
    path("jobs/<int:pk>/progress/", nightly.job_progress, name="job_progress"),
    path("settings/property/", settings.property_settings, name="property"),
    path("settings/rooms/", house.rooms_page, name="rooms"),
    path("settings/staff/", settings.staff_list, name="staff"),
    path("settings/staff/new/", settings.staff_new, name="new_staff"),
    path("settings/staff/<int:pk>/", settings.staff_edit, name="edit_staff"),
    path("settings/", set_up.setup_home, name="setup_home"),
    path("settings/room-types/<int:pk>/photos/", set_up.change_photos, name="change_photos"),
    path("settings/<slug:slug>/", set_up.item_list, name="setup_list"),
    path("settings/<slug:slug>/new/", set_up.item_page, name="setup_new"),
    path("settings/<slug:slug>/<int:pk>/", set_up.item_page, name="setup_item"),
]
handler500 = errors.server_error
