"""The addresses of the police's pages."""

from django.urls import path

from compliance.police.views import tables

urlpatterns = [
    path("authorities/police-tables/", tables.tables_page, name="police_tables"),
    path("authorities/police-tables/towns/", tables.towns, name="police_towns"),
]
