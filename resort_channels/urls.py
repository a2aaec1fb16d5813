"""Channels, and portals' calendars."""

from django.urls import path

from resort_channels.channex.views import webhook
from resort_channels.views import calendars, channels, preview, steps

urlpatterns = [
    path("channels/", channels.channels_page, name="channels"),
    path("channels/<int:pk>/", channels.channel_page, name="channel"),
    path("channels/<int:pk>/exchanges/", channels.exchanges_page, name="channel_exchanges"),
    path("channels/<int:pk>/preview/", preview.preview_page, name="channel_preview"),
    path("channels/<int:pk>/preview/messages.zip", preview.download, name="channel_messages"),
    path("channels/<int:pk>/try/", steps.try_page, name="try_channel"),
    path("channels/<int:pk>/pause/", steps.pause_page, name="pause_channel"),
    path("channels/<int:pk>/resume/", steps.resume_page, name="resume_channel"),
    path("channels/<int:pk>/resend/", steps.resend_page, name="resend_channel"),
    path("channels/<int:pk>/end/", steps.end_page, name="end_selling"),
    path("channels/<int:pk>/remove/", steps.remove_page, name="remove_channel"),
    path("channels/<int:pk>/channex/", webhook, name="channex_webhook"),
    path("calendars/", calendars.calendars_page, name="calendars"),
    path("calendars/new/", calendars.feed_page, name="new_feed"),
    path("calendars/<int:pk>/", calendars.feed_page, name="feed"),
    path("calendars/export/<slug:secret>.ics", calendars.calendar_export, name="calendar_export"),
]
