"""The guests' pages: searching, booking, paying, answering an offer, and their own booking.

It may import `resort.workflows` and every package below `resort`, but not the desk or the API.
"""
