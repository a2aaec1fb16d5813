"""AlpineBits: rooms, availability and prices go to a portal, and its requests and bookings come in.

Plain records go in and come out. Nothing here makes a query, and `resort.workflows.alpinebits` stores
what arrives. It may import `resort_core`, and plain rules from `reservations`.
"""
