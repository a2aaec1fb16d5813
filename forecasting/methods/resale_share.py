"""How much of a full hotel can still be sold. Pages use this too, so it needs no numerical library."""

# The share of the hotel that counts as open even when it is full: each cancellation can be sold again.
RESALE_SHARE = 0.05
