"""Making, changing and ending reservations. Each action takes the lock, checks, and then writes.

A function that takes a `LockedHotel` is a step of an action in `resort.workflows`, which also bills it.
It imports `pricing`, `inventory` and `room_assignment`, and knows nothing of bills or letters.
"""
