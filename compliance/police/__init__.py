"""Italy's report of every guest to the police's portal, Alloggiati Web.

`table_files` loads the portal's code tables, and `codes` looks things up in them. `unreported` says who is
due, `line_up` makes parties and records of them, `alloggiati` is the file's format, and `reports` holds
the actions.
"""
