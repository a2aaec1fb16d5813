"""Italy's report of every guest to the police's portal, Alloggiati Web.

`table_files` loads the portal's code tables, and `codes` looks things up in them. `unreported` says who is
due, `entries` what each of them lacks, and `line_up` who can go under which head. `alloggiati` is the
file's format, and `reports` holds the actions.
"""
