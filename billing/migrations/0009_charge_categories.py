"""The hotel's own charge categories."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("billing", "0008_advances_and_particulars"),
        ("reservations", "0020_charge_categories"),
    ]

    operations = [
        migrations.AddField(
            model_name="line",
            name="category",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="reservations.chargecategory",
            ),
        ),
    ]
