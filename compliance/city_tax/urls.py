"""The addresses of the city tax return and its reasons."""

from django.urls import path

from compliance.city_tax import views

urlpatterns = [
    path("authorities/city-tax/", views.return_page, name="city_tax"),
    path("authorities/city-tax/reasons/", views.reasons_page, name="city_tax_reasons"),
]
