"""The one table reader behind every import. It imports only other modules of `resort_core`.

`csv_and_workbooks` turns a file into rows of cells, `header_row` finds the table among them, `dates` and
`numbers` read single cells, and `reader` turns the whole into checked rows of a `Layout`. What is wrong or
worth knowing comes back as `findings`.
"""
