"""Outgoing webhooks: telling other programs what has happened, so that they need not poll.

No action knows of them. The worker reads the rows that actions write anyway (`unread_rows`), makes events
of them (`trail_events`, `ledger_events`), queues one delivery for each webhook (`event_queue`), and posts
those (`sender`, `retries`).
"""
