"""The addresses of the city tax return and its reasons."""

from django.urls import path

from compliance.local_tax import views

urlpatterns = [
    path("authorities/city-tax/", views.return_page, name="local_tax"),
    path("authorities/city-tax/reasons/", views.reasons_page, name="city_tax_reasons"),
]
