"""The tags and filters that every template has without loading them.

They import only `resort_core`.
"""
