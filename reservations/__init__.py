"""Rooms, rates, inventory, stays and their occupants, guests, groups and their import.

It imports only `resort_core`. Bills, letters and portals lie above it, so an action that also touches
them is in `resort.workflows`.
"""
