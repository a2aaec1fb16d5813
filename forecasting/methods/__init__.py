"""Occupancy forecasters. They take and return arrays and data frames, and know no Django."""
