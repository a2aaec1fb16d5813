"""The addresses of the pages about the people in a room."""

from django.urls import path

from resort.desk.occupants import retention, shortcuts, views

urlpatterns = [
    path("reservations/occupants/<int:pk>/", views.occupants_page, name="occupants"),
    path("reservations/occupants/<int:pk>/scan/", shortcuts.scan_document, name="scan_document"),
    path("reservations/occupants/<int:pk>/as-last-time/", shortcuts.returning_party, name="returning_party"),
    path("reservations/occupants/<int:pk>/price/", shortcuts.price_by_age, name="price_by_age"),
    path("settings/identity-documents/", retention.retention_page, name="document_retention"),
]
