"""Importing reservations from a file, and undoing that. docs/importing.md has the rules.

`columns` and `other_systems` say how a file is read, and `row_reader` makes a `StayRow` of a row. `importer`
compares those with what is stored, and hands them to `new_reservations` or `reimport`.

It imports the rest of `reservations`, and `resort_core`. What the portals and billing make of an import is
added by `resort.workflows.imports`.
"""
