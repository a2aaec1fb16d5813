"""What AlpineBits portals hand over: a request goes to the queue, and a booking becomes a reservation."""
