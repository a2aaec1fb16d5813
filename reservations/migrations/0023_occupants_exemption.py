import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reservations", "0022_city_tax_exemptions"),
    ]

    operations = [
        migrations.AddField(
            model_name="occupant",
            name="exemption",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="reservations.citytaxexemption",
            ),
        ),
    ]
