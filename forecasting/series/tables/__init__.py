"""Statistics as offices publish them: a block of figures, with labels to its left and above it.

`sheets` turns a file into cells. `time_axes` finds the rows and columns that name periods, with the help of
`period_labels`. `figure_block` finds the figures beside them, `series_columns` says which series each belongs
to, and `observations` reads them all. It imports only `resort_core`, and makes no query.
"""
