"""Invoices: what they say, their numbers, issuing and crediting them, and their PDF.

It may import billing, except its forms, views and reports, and the packages below it.
"""
