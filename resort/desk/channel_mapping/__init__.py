"""A channel's mapping page. It is here because saving also makes reservations of waiting bookings."""
