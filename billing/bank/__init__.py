"""Bank statements, matching their transfers to bills, and SEPA payment codes.

`camt` and `statement_table` read a file into `entries`. `statement_import` stores those that `overlaps` finds
new. `matching` books the clear ones, and `suggestions` ranks bills for the others. Both act through
`settlement`.
"""
