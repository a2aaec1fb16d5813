"""Classifiers for a request's chance of booking. `features` says what they see, and `scorer` trains one.

They take data frames, and import neither Django nor any other package of Resort.
"""
