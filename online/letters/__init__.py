"""Mail to guests: its wording, writing it, and when reminders are due.

It may import the rest of `online` and the packages below.
"""
