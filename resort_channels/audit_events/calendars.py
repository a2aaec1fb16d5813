"""What can happen to a portal's calendar, and to a reservation through one."""

from resort_core.audit_event_base import AuditEvent
from resort_core.dates import Span
from resort_core.phrases import Phrase


class ExportAddressRenewed(AuditEvent):
    wording = "A new address to export"


class CalendarRemoved(AuditEvent):
    wording = "Removed"


class PortalBlockDismissed(AuditEvent):
    dates: Span
    wording = "Only closed, {dates}"


class BookedFromPortalBlock(AuditEvent):
    calendar: str
    portal_code: str = ""

    def phrase(self) -> Phrase:
        if self.portal_code:
            return Phrase(
                "Made from a block of {calendar} {number}", calendar=self.calendar, number=self.portal_code
            )
        return Phrase("Made from a block of {calendar}", calendar=self.calendar)


class LinkedToPortalBlock(AuditEvent):
    calendar: str
    wording = "Stands for a block of {calendar}"


class UnlinkedFromPortalBlock(AuditEvent):
    calendar: str
    wording = "Does not stand for a block of {calendar}"
