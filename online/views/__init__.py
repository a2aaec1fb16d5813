"""Staff pages about the booking site and mail to guests. The guests' own pages are in `resort.site`.

They import only `online` and the packages below it.
"""
