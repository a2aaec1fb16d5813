"""Recommended prices: the nightly step, the morning's list, accepting and undoing, and their record."""
