"""The record of searches on the booking site: why one found nothing, writing it down, and adding them up.

It may import the rest of `online` and the packages below.
"""
