"""Imports."""

from django.urls import path

from resort.desk.views import imports

urlpatterns = [
    path("imports/", imports.import_list, name="imports"),
    path("imports/<int:pk>/", imports.import_page, name="import"),
    path("imports/<int:pk>/undo/", imports.undo_page, name="undo_import"),
]
