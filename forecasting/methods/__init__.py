"""Occupancy forecasters. `registry` names them, and `pickup` is the one that is published.

They take and return arrays and data frames, and import neither Django nor any other package of Resort.
"""
