"""The one table reader behind every import. It imports only other modules of `resort_core`.

`files` turns CSV, XLSX and XLS into rows of cells, `header` finds the table among them, `dates` and
`numbers` read single cells, and `reader` turns the whole into checked rows of a `Layout`. What is wrong or
worth knowing comes back as `findings`.
"""
