"""Invoices: what they say, issuing and crediting them, and their PDF."""
