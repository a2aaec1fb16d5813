from django.db import migrations


class Migration(migrations.Migration):
    """By itself, because PostgreSQL may refuse to alter a table in the transaction that updated its rows."""

    dependencies = [("online", "0003_notices_as_events_and_letters_as_translations")]

    operations = [
        migrations.RemoveField("notice", "text"),
        migrations.DeleteModel("LetterWording"),
        migrations.RenameIndex("booking", new_name="unconfirmed_bookings", old_name="checkouts"),
    ]
