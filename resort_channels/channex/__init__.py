"""Channex, a channel manager in front of Booking.com, Expedia, Airbnb and others."""
