"""Channels, and portals' calendars."""

from django.urls import path

from resort_channels.views import calendars, channels

urlpatterns = [
    path("channels/", channels.channels_page, name="channels"),
    path("channels/<int:pk>/", channels.channel_page, name="channel"),
    path("calendars/", calendars.calendars_page, name="calendars"),
    path("calendars/new/", calendars.feed_page, name="new_feed"),
    path("calendars/<int:pk>/", calendars.feed_page, name="feed"),
    path("calendars/export/<slug:secret>.ics", calendars.calendar_export, name="calendar_export"),
]
