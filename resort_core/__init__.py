"""The base that every app stands on. It knows nothing of rooms or bills, and imports no other package.

The property with its business date and legal duties, staff and roles, money and dates, refusals and audit
events, idempotency, personal data, jobs, the outbox, table reading, imports and backups.
"""
