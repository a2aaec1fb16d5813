from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reservations", "0025_usual_exemption_reasons"),
    ]

    operations = [
        migrations.AddField("identitydocument", "predates_retention", models.BooleanField(default=False)),
    ]
