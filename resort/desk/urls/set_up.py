"""Set-up. Its last addresses take any slug, so `resort.urls` lists them last."""

from django.urls import path

from reservations.setup import views as set_up
from reservations.views import house
from resort.core.views import settings
from resort.desk.views import setup_deletion

urlpatterns = [
    path("photos/<int:pk>.jpg", set_up.photo, name="photo"),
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
    path("settings/<slug:slug>/<int:pk>/delete/", setup_deletion.delete_page, name="setup_delete"),
]
