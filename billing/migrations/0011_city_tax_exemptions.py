"""Why guests paid no city tax."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("billing", "0010_bank_statements"),
        ("reservations", "0022_city_tax_exemptions"),
    ]

    operations = [
        migrations.AddField(
            model_name="line",
            name="exemption",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="reservations.citytaxexemption",
            ),
        ),
        migrations.AddField(
            model_name="posting",
            name="city_tax_count",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="statistic",
            name="city_tax_rows",
            field=models.JSONField(null=True),
        ),
    ]
