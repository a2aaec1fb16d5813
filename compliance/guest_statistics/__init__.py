"""Arrivals and nights by residence, for the statistical offices. `visits` says who counts."""
