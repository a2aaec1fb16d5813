"""An invoice's page with its files, and the list of a period's e-invoices."""
