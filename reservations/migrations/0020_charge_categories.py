"""The hotel's own charge categories."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reservations", "0019_occupants_position"),
    ]

    operations = [
        migrations.CreateModel(
            name="ChargeCategory",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(help_text="As bills and invoices name it.", max_length=60, unique=True),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="on sale")),
                ("was_on_extra", models.BooleanField(default=False)),
            ],
            options={
                "verbose_name_plural": "charge categories",
                "ordering": ["name"],
            },
        ),
        migrations.AlterModelOptions(
            name="taxrate",
            options={
                "ordering": [models.OrderBy(models.F("category"), nulls_first=True), "kind", "valid_from"]
            },
        ),
        migrations.RemoveConstraint(
            model_name="taxrate",
            name="one_tax_rate_per_kind_and_day",
        ),
        migrations.AddField(
            model_name="extra",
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
        migrations.AddField(
            model_name="taxrate",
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
        migrations.AddConstraint(
            model_name="taxrate",
            constraint=models.UniqueConstraint(
                condition=models.Q(("category", None)),
                fields=("kind", "valid_from"),
                name="one_rate_per_kind_and_day",
            ),
        ),
        migrations.AddConstraint(
            model_name="taxrate",
            constraint=models.UniqueConstraint(
                fields=("category", "valid_from"), name="one_rate_per_category_and_day"
            ),
        ),
    ]
