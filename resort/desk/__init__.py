"""The staff pages that span apps: the dashboard, selling and changing stays, check-out, the night audit.

A page that needs only one app and the packages below it is in that app. These may import the workflows
and every app. They hold no business rule: a view reads its form and calls an action.
"""
