"""A migration of its own, because PostgreSQL may refuse to alter a table that it has just updated."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("reservations", "0014_why_a_stay_needs_a_room")]
    operations = [
        migrations.RemoveIndex("stay", "unhoused_stays"),
        migrations.RemoveField("stay", "unhoused_because"),
        migrations.AddIndex(
            "stay",
            models.Index(
                fields=["departure"],
                condition=models.Q(needs_room_because__isnull=False),
                name="stays_needing_a_room",
            ),
        ),
    ]
