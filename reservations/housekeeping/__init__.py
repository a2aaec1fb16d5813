"""Whether rooms are clean, and the order in which to clean them. It imports nothing of `sales`."""
