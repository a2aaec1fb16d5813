"""Bank statements, matching their transfers to bills, and SEPA payment codes.

`camt` and `statement_table` read a file into `entries`. `statement_import` stores those that `overlaps` finds
new. `matching` books what `match_rules` calls clear. For the others, `suggestions` ranks the bills and
`decisions` has what a person can do. Both ways end in `settlement`.
"""
