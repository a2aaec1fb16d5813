"""Group blocks."""

from django.urls import path

from reservations.views import group_blocks
from resort.desk.views import groups

urlpatterns = [
    path("groups/", group_blocks.block_list, name="blocks"),
    path("groups/new/", group_blocks.edit_block, name="new_block"),
    path("groups/<int:pk>/", group_blocks.block_page, name="block"),
    path("groups/<int:pk>/edit/", group_blocks.edit_block, name="edit_block"),
    path("groups/<int:pk>/follow/", groups.follow_page, name="follow_block"),
    path("groups/<int:pk>/cancel/", groups.cancel_page, name="cancel_group"),
    path("groups/<int:pk>/release/", group_blocks.release, name="release_block"),
    path("groups/<int:pk>/rooming-list/", group_blocks.rooming_list, name="rooming_list"),
]
