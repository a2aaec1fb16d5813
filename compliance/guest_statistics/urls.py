"""The addresses of the guest statistics and the ROSS1000 file."""

from django.urls import path

from compliance.guest_statistics import views
from compliance.guest_statistics.ross1000 import views as ross1000

urlpatterns = [
    path("authorities/statistics/", views.statistics_page, name="guest_statistics"),
    path("authorities/statistics/settings/", views.settings_page, name="statistics_settings"),
    path("authorities/statistics/ross1000/", ross1000.file_page, name="ross1000"),
    path("authorities/statistics/ross1000/<int:pk>/", ross1000.download, name="ross1000_file"),
]
