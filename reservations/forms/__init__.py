"""The forms of the staff pages. They check what was typed, and leave the rules to the actions.

They import only `reservations` and `resort_core`.
"""
