"""Portals' calendars."""

from django.urls import path

from reservations.views import channels

urlpatterns = [
    path("calendars/", channels.channels_page, name="channels"),
    path("calendars/new/", channels.feed_page, name="new_feed"),
    path("calendars/<int:pk>/", channels.feed_page, name="feed"),
    path("calendars/export/<slug:secret>.ics", channels.calendar_export, name="calendar_export"),
]
