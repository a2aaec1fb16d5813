"""What can happen to calendars and channels. Import an event from its own module."""

from resort_channels.audit_events import calendars, mapping, sending

__all__ = ["calendars", "mapping", "sending"]
