"""The bank's pages: the list with its upload, and one transfer."""
