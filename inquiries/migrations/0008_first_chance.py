"""An inquiry keeps the chance of its first day. For earlier ones it is not known."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("inquiries", "0007_failures_and_reasons_as_facts")]

    operations = [migrations.AddField("inquiry", "first_chance", models.FloatField(null=True))]
