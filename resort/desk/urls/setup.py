"""Set-up. Its last addresses take any slug, so `resort.urls` lists them last."""

from django.urls import path

from reservations.setup import views as set_up
from reservations.views import rooms
from resort.desk.views import setup_deletion
from resort_core.views import property_and_staff

urlpatterns = [
    path("photos/<int:pk>.jpg", set_up.photo, name="photo"),
    path("settings/property/", property_and_staff.property_settings, name="property"),
    path("settings/rooms/", rooms.rooms_page, name="rooms"),
    path("settings/staff/", property_and_staff.staff_list, name="staff"),
    path("settings/staff/new/", property_and_staff.staff_new, name="new_staff"),
    path("settings/staff/<int:pk>/", property_and_staff.staff_edit, name="edit_staff"),
    path("settings/", set_up.setup_home, name="setup_home"),
    path("settings/room-types/<int:pk>/photos/", set_up.change_photos, name="change_photos"),
    path("settings/<slug:slug>/", set_up.item_list, name="setup_list"),
    path("settings/<slug:slug>/new/", set_up.item_page, name="setup_new"),
    path("settings/<slug:slug>/<int:pk>/", set_up.item_page, name="setup_item"),
    path("settings/<slug:slug>/<int:pk>/delete/", setup_deletion.delete_page, name="setup_delete"),
]
