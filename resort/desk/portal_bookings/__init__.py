"""The pages of the bookings that portals have sold."""
