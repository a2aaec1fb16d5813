"""Reports for a period. Each is a function from a `Query` to a `Table`."""
