from django.db import migrations


class Migration(migrations.Migration):
    """By itself, because PostgreSQL may refuse to alter a table in the transaction that updated its rows."""

    dependencies = [("core", "0008_events_as_data")]

    operations = [migrations.RemoveField("auditentry", "text")]
