"""Outgoing mail, from the outbox to the mail server. It imports only other modules of `resort_core`."""
