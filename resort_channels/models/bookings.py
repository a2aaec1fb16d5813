"""Portals' bookings, as they came."""
