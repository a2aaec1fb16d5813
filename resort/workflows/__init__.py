"""Actions that span apps, such as checking out, cancelling, the night audit and erasing a guest.

Each action has one function, in the module named for its subject, and pages, the API and tasks all call
it. An action takes keywords and opens the lock itself. A function whose first argument is the open
`Ledger` or the `LockedHotel` is only a step of one.

Workflows may import every app, and nothing of `resort.desk`, `resort.site` or `resort.api`.
"""
