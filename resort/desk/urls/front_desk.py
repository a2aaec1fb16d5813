"""Reservations, profiles, notes and housekeeping."""

from django.urls import URLPattern, path

from reservations.views import day_lists, housekeeping, notes, profiles, stays
from resort.desk.views import new_reservation, privacy, reservation


def _profile_urls(folder: str, kind: str) -> list[URLPattern]:
    return [
        path(f"{folder}/", profiles.profile_list, {"kind": kind}, name=folder),
        path(f"{folder}/new/", profiles.edit_profile, {"kind": kind}, name=f"new_{kind}"),
        path(f"{folder}/<int:pk>/", profiles.profile_page, {"kind": kind}, name=kind),
        path(f"{folder}/<int:pk>/edit/", profiles.edit_profile, {"kind": kind}, name=f"edit_{kind}"),
        path(f"{folder}/<int:pk>/merge/", profiles.merge_page, {"kind": kind}, name=f"merge_{kind}"),
    ]


urlpatterns = [
    path("reservations/", stays.stay_list, name="reservations"),
    path("reservations/without-room/", stays.misfit_list, name="misfits"),
    path("reservations/new/", new_reservation.new_reservation, name="new_reservation"),
    path("reservations/walk-in/", new_reservation.new_reservation, {"walk_in": True}, name="walk_in"),
    path("reservations/<int:pk>/", reservation.reservation_page, name="reservation"),
    path("reservations/<int:pk>/details/", reservation.details_page, name="reservation_details"),
    path("lists/", day_lists.day_list, name="day_list"),
    path("search/", stays.search_page, name="search"),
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
]
