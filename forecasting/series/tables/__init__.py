"""Statistics as offices publish them: a block of figures, with labels to its left and above it.

`sheets` turns a file into cells. `axes` finds the rows and columns that name periods, with the help of
`period_labels` and `languages`. `block` finds the figures beside them, `layout` says which series each
belongs to, and `readings` reads them all.
"""
