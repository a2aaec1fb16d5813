"""The names of the events. They are published, and never change."""

from django.db import models

# Sent on request only, so it cannot be chosen.
TEST = "webhook.test"


class EventType(models.TextChoices):
    RESERVATION_CREATED = "reservation.created", "Reservation made"
    RESERVATION_CHANGED = "reservation.changed", "Reservation changed"
    RESERVATION_CANCELLED = "reservation.cancelled", "Reservation cancelled"
    CHECKED_IN = "stay.checked_in", "Check-in"
    CHECK_IN_UNDONE = "stay.check_in_undone", "Check-in undone"
    CHECKED_OUT = "stay.checked_out", "Check-out"
    CHECK_OUT_UNDONE = "stay.check_out_undone", "Check-out undone"
    ROOM_CHANGED = "stay.room_changed", "Room move"
    ROOM_STATE_CHANGED = "room.state_changed", "Room dirty or clean"
    GUEST_CHANGED = "guest.changed", "Guest's profile changed"
    GUEST_MERGED = "guest.merged", "Guests' profiles merged"
    GUEST_ERASED = "guest.erased", "Guest erased"
    CHARGE_POSTED = "charge.posted", "Charge posted"
    PAYMENT_RECORDED = "payment.recorded", "Payment or refund"
    INVOICE_ISSUED = "invoice.issued", "Invoice or credit note"
    NIGHT_AUDIT_COMPLETED = "night_audit.completed", "Night audit"
    INQUIRY_CREATED = "inquiry.created", "New inquiry"
    IMPORT_PUBLISHED = "import.published", "File imported"
    IMPORT_UNDONE = "import.undone", "Import undone"
