"""One form for each action on a bill. A form reads what was typed, and calls a function of billing.

It may import billing, except its views, and the packages below it.
"""
