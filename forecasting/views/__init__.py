"""The revenue manager's pages. They read requests and show tables; the rules are one folder up.

They load no numerical library.
"""
