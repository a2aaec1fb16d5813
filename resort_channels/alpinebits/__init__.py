"""AlpineBits GuestRequests, by which portals hand over requests: its XML, and its ways over HTTP.

Plain records go in and come out. Nothing here makes a query, and `inquiries.intake` stores what arrives.
It may import `resort_core`, and plain rules from `reservations`.
"""
