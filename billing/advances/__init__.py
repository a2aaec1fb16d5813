"""Deposits and the tax on them.

An advance is a deposit with an invoice of its own, which later invoices deduct. Any other gets a receipt.
"""
