import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("billing", "0009_portal_folios"),
    ]

    operations = [
        migrations.AlterField(
            model_name="commission",
            name="percent",
            field=models.DecimalField(
                decimal_places=6,
                max_digits=9,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100),
                ],
            ),
        ),
    ]
