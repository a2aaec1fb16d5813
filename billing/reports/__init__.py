"""Reports. Each is a function from a `ReportQuery` to a `ReportTable`, and `report_list` names them.

It may import billing, except its forms and views, and the packages below it.
"""
