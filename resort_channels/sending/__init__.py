"""Telling channels what is for sale: one mechanism, for which each protocol has an adapter.

No sale calls anything here. The tick notices that the property's stamps have moved, works out the grid
that each channel should hold, and sends its difference from the grid that the channel has confirmed.
"""
