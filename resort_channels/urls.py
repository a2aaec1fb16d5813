"""Portals' calendars."""

from django.urls import path

from resort_channels import views

urlpatterns = [
    path("calendars/", views.channels_page, name="channels"),
    path("calendars/new/", views.feed_page, name="new_feed"),
    path("calendars/<int:pk>/", views.feed_page, name="feed"),
    path("calendars/export/<slug:secret>.ics", views.calendar_export, name="calendar_export"),
]
