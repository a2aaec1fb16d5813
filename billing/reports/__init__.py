"""Reports. Each is a function from a `Query` to a `Table`, and `registry` lists them.

It may import billing, except its forms and views, and the packages below it.
"""
