"""Which room a stay is in: whether a room is free, assigning one, and moving others to make space.

None of this is a booking event: no night is added or released here. `sales` imports it, not the reverse.
"""
