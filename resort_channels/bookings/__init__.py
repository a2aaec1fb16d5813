"""Bookings that portals have sold, in one form whichever protocol brought them."""
