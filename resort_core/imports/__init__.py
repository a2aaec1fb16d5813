"""What every import shares: check the file whole, stage its rows in batches, publish them, and undo that.

It imports only other modules of `resort_core`. Reservations and inquiries each have an `Importer` and an
`Undo` of their own.
"""
