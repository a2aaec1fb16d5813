"""What staff do about a channel's sending."""

from resort_core.audit_event_base import AuditEvent


class ChannelWentLive(AuditEvent):
    wording = "Went live"


class ChannelPaused(AuditEvent):
    wording = "Sending paused"


class ChannelResumed(AuditEvent):
    wording = "Sending resumed"


class ChannelResendAsked(AuditEvent):
    wording = "Everything is to be sent again"


class ChannelSellingEnded(AuditEvent):
    wording = "Selling ended"
