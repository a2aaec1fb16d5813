"""Each portal becomes a channel that is not live. It keeps its id, which its messages' keys hold."""

from typing import Any

from django.core.management.color import no_style
from django.db import migrations

from resort_core.encrypted_secrets import encrypt


def portals_become_channels(apps: Any, schema_editor: Any) -> None:
    channel_model = apps.get_model("resort_channels", "Channel")
    for portal in apps.get_model("inquiries", "Portal").objects.all():
        if portal.url:
            login = {"username": portal.username, "secret": encrypt(portal.secret)}
        else:
            login = {"push_username": portal.username, "push_hash": portal.secret}
        # Its version is left behind, so that the next poll's handshake also asks about rooms and prices.
        channel_model.objects.create(
            pk=portal.pk,
            protocol="alpinebits",
            name=portal.name,
            hotel_code=portal.hotel_code,
            url=portal.url,
            is_active=portal.is_active,
            contacted_at=portal.contacted_at,
            failure=portal.failure,
            failing_since=portal.contacted_at if portal.failure else None,
            **login,
        )
    for statement in schema_editor.connection.ops.sequence_reset_sql(no_style(), [channel_model]):
        schema_editor.execute(statement)
    entries = apps.get_model("core", "AuditEntry").objects.filter(subject_type="inquiries.portal")
    entries.update(subject_type="resort_channels.channel")


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0018_legal_duties"),
        ("inquiries", "0008_first_chance"),
        ("resort_channels", "0001_two_way_channels"),
    ]

    # SQLite runs with secure_delete, so the plain passwords are overwritten as their table goes.
    operations = [migrations.RunPython(portals_become_channels), migrations.DeleteModel("Portal")]
