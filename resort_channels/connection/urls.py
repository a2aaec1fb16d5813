"""Adding a channel, and its connection."""

from django.urls import path

from resort_channels.connection import views

urlpatterns = [
    path("channels/new/<slug:protocol>/", views.new_channel, name="new_channel"),
    path("channels/<int:pk>/connection/", views.connection_page, name="channel_connection"),
]
