"""What the accountant gets: account numbers, the DATEV batch and the month-end bundle."""
