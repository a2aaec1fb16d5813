"""What authorities and accountants get: registration, statistics, city tax, e-invoices and the books.

It may import `online`, `billing`, `reservations` and `resort_core`. Each format is one module that takes
plain records and gives bytes, with no query inside.
"""
