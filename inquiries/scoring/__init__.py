"""Classifiers for a request's chance of booking. They take data frames, and know no Django."""
