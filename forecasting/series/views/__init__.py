"""The pages for uploading series, entering events, and asking for studies.

They load no numerical library.
"""
