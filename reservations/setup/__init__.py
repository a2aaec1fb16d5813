"""The set-up that managers edit: its sections, the rules for changing and deleting an item, and photos.

It imports nothing above `reservations`, so a workflow passes in the open offers that keep an item.
"""
