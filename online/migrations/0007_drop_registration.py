from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("online", "0006_registrations_as_occupants")]

    operations = [migrations.RemoveField("booking", "registration")]
