"""A channel's mapping."""

from django.urls import path

from resort.desk.channel_mapping import views

urlpatterns = [path("channels/<int:pk>/mapping/", views.mapping_page, name="channel_mapping")]
