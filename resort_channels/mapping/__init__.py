"""Which room types and rate plans a channel sells, under which codes, and on which terms."""
