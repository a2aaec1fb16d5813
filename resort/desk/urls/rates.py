"""Availability and the rate calendar."""

from django.urls import path

from reservations.views import rates

urlpatterns = [
    path("availability/", rates.availability_page, name="availability"),
    path("rates/", rates.rate_calendar, name="rates"),
]
