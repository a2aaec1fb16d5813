"""Group blocks."""

from django.urls import path

from reservations.views import blocks
from resort.desk.views import groups

urlpatterns = [
    path("groups/", blocks.block_list, name="blocks"),
    path("groups/new/", blocks.edit_block, name="new_block"),
    path("groups/<int:pk>/", blocks.block_page, name="block"),
    path("groups/<int:pk>/edit/", blocks.edit_block, name="edit_block"),
    path("groups/<int:pk>/follow/", groups.follow_page, name="follow_block"),
    path("groups/<int:pk>/cancel/", groups.cancel_page, name="cancel_group"),
    path("groups/<int:pk>/release/", blocks.release, name="release_block"),
    path("groups/<int:pk>/rooming-list/", blocks.rooming_list, name="rooming_list"),
]
