"""Money: folios, charges, payments, deposits, invoices, bank statements and the reports on them.

Whatever moves money goes through `ledger`. This app may import reservations and resort_core.
"""
