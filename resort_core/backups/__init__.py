"""Backups that restore on either database and in any later release.

`zip_contents` is the format, `backup` writes one and `restore` reads it. They import only other modules of
`resort_core`, and reach the other apps' tables through their migrations.
"""
