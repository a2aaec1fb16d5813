"""The set-up pages: one list and one form, driven by a table of sections."""
