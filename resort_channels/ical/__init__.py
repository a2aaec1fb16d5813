"""Calendars in both directions: `poll` reads a portal's into blocked nights, and `export` writes ours.

It may import `reservations` and `resort_core`.
"""
