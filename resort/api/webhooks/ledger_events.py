"""The events of the ledger's tables. Rows are only added to these, and many have no entry in the trail."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from billing.models import Folio, Invoice, Line, NightAudit, Payment
from resort.api.webhooks.event_types import EventType
from resort.api.webhooks.payloads import Event, record


def charge_events(lines: Sequence[Line]) -> Iterator[Event]:
    return _on_folios(EventType.CHARGE_POSTED, "charge", {line: line.posted_at for line in lines})


def payment_events(payments: Sequence[Payment]) -> Iterator[Event]:
    return _on_folios(EventType.PAYMENT_RECORDED, "payment", {each: each.posted_at for each in payments})


def invoice_events(invoices: Sequence[Invoice]) -> Iterator[Event]:
    return _on_folios(EventType.INVOICE_ISSUED, "invoice", {each: each.issued_at for each in invoices})


def night_audit_events(audits: Sequence[NightAudit]) -> Iterator[Event]:
    for audit in audits:
        data = {"closed_date": str(audit.day), "business_date": str(audit.day + timedelta(1))}
        yield Event(EventType.NIGHT_AUDIT_COMPLETED, audit.at, data)


def _on_folios(
    kind: EventType, noun: str, times: dict[Line | Payment | Invoice, datetime]
) -> Iterator[Event]:
    folios = Folio.objects.filter(pk__in={row.folio_id for row in times})
    reservation_ids = dict(folios.values_list("pk", "reservation"))
    for row, at in times.items():
        data = {
            noun: record(f"{noun}s", row.pk),
            "folio": record("folios", row.folio_id),
            "reservation": record("reservations", reservation_ids.get(row.folio_id)),
        }
        yield Event(kind, at, data)
