"""The addresses of the police's pages."""

from django.urls import path

from compliance.police.views import batch, reports, tables

urlpatterns = [
    path("authorities/police/", reports.police_page, name="police"),
    path("authorities/police/report/", reports.report, name="police_report"),
    path("authorities/police/start/", reports.start, name="police_start"),
    path("authorities/police/<int:pk>/", batch.batch_page, name="police_batch"),
    path("authorities/police/<int:pk>/file/", batch.download, name="police_file"),
    path("authorities/police-tables/", tables.tables_page, name="police_tables"),
    path("authorities/police-tables/towns/", tables.towns, name="police_towns"),
]
