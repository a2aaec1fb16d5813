"""Booking portals: their iCal calendars, the listings in their exports, and the AlpineBits format.

It may import `reservations` and `resort_core`. The `Feed` and `BlockedNight` tables are in `reservations`,
because availability counts them.
"""
