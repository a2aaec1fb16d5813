"""Drafting, sending and following up offers.

It may import the rest of `inquiries` and the packages below.
"""
