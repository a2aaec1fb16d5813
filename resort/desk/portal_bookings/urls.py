"""Portal bookings."""

from django.urls import path

from resort.desk.portal_bookings import views

urlpatterns = [
    path("channels/bookings/", views.booking_list, name="portal_bookings"),
    path("channels/bookings/<int:pk>/", views.booking_page, name="portal_booking"),
]
