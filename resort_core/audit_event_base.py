"""What happened, as stored facts. Each app declares its kinds in its `audit_events` module."""

from typing import Any, cast

from resort_core.phrases import Phrase
from resort_core.stored_facts import StoredFact, fact_in


class AuditEvent(StoredFact, kw_only=True):
    """An event names no guest, so that it can stay when a guest is erased."""

    # Why, in a clerk's own words. These may say anything, so erasing the guest removes them.
    reason: str = ""

    def __str__(self) -> str:
        if not self.reason:
            return str(self.phrase())
        what = str(self.phrase()).removesuffix(".")
        return str(Phrase("{what}. Reason: {reason}", what=what, reason=self.reason))


class Written(AuditEvent):
    """What release 0.1.0 stored: a finished English sentence."""

    text: str
    wording = "{text}"


def event_in(data: dict[str, Any]) -> AuditEvent:
    return cast(AuditEvent, fact_in(data))
