"""Drafting, sending and following up offers."""
