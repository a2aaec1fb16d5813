"""The sentences that release 0.1.0 stored become events, which read and are erased as the sentences were."""

from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from reservations.models import Guest
from resort.workflows.cancellation import cancel
from resort.workflows.privacy import erase_guest
from resort_core.audit_event_base import Written
from resort_core.audit_events import GuestErased
from resort_core.models import AuditEntry
from tests.support.desk import sell, stay_request

MIGRATION = "0008_events_as_data"
CANCELLED = "Cancelled Fri 13 Jun to Sun 15 Jun 2025."
OLD_ENTRIES = {
    "Checked in to room 101": Written("Checked in to room 101"),
    "": Written(""),
    "2025": Written("2025"),
    'Dates "a\\b" → null.\nTotal €5': Written('Dates "a\\b" → null.\nTotal €5'),
    f"{CANCELLED} Reason: Zoë is ill": Written(CANCELLED, reason="Zoë is ill"),
    "Folio 1: left owing €9.00. Reason: 42": Written("Folio 1: left owing €9.00.", reason="42"),
    "Cancelled. Reason: She wrote: Reason: flu": Written("Cancelled.", reason="She wrote: Reason: flu"),
    "Out of order, for no reason: leak": Written("Out of order, for no reason: leak"),
    "A guest's data was erased": GuestErased(),
}


@pytest.fixture
def upgrade(db):
    """Stores sentences in the old column, and runs the migration's data step. Returns their entries."""
    # Both databases take this back with the test's transaction.
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE core_auditentry ADD COLUMN text text")
    apps = MigrationLoader(connection).project_state(("core", MIGRATION)).apps
    old_entries = apps.get_model("core", "AuditEntry").objects

    def run(texts, subject_id=1):
        old_entries.all().delete()
        for text in texts:
            old_entries.create(
                subject_type="reservations.reservation", subject_id=subject_id, text=text, data={}
            )
        import_module(f"resort_core.migrations.{MIGRATION}").keep_sentences_as_events(apps, None)
        return list(AuditEntry.objects.order_by("id"))

    return run


def test_an_old_entry_reads_as_before_and_has_its_reason_apart(upgrade):
    entries = upgrade(OLD_ENTRIES)
    assert [entry.event for entry in entries] == list(OLD_ENTRIES.values())
    assert [entry.text for entry in entries] == list(OLD_ENTRIES)
    assert AuditEntry.objects.filter(data__kind=GuestErased.kind()).count() == 1


def test_erasing_a_guest_takes_the_reason_and_the_name_out_of_old_entries(upgrade, rates):
    stay = sell(stay_request(), name="Zelda Quix")
    cancel(stay=stay, user=None)
    upgrade([f"{CANCELLED} Reason: She is ill", "Flowers for Zelda Quix", "Booked"], stay.reservation_id)
    erase_guest(guest=Guest.objects.get(), user=None)
    assert [entry.text for entry in AuditEntry.objects.order_by("id")] == [
        CANCELLED,
        "Flowers for [erased]",
        "Booked",
        "A guest's data was erased",
        f"Profile {stay.reservation.guest_id} was erased",
    ]
