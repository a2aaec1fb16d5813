"""The fields that every app's forms use, and the forms of accounts and the property.

They import only `resort_core`.
"""
