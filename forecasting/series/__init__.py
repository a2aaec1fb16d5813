"""Series, events and studies: from the database and from files to the methods, and their pages.

It may import what `forecasting` may.
"""
