"""The rooms that the hotel has, what takes them off sale, and how many of a type are free or short.

`availability` and `shortfalls` only count, and import nothing of `sales` or `room_assignment`.
"""
