"""Why guests paid no city tax."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reservations", "0021_occupants_street_and_deleted_document"),
    ]

    operations = [
        migrations.CreateModel(
            name="CityTaxExemption",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, unique=True, verbose_name="reason")),
                ("is_active", models.BooleanField(default=True, verbose_name="can be chosen")),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="citytax",
            name="is_taxed",
            field=models.BooleanField(
                default=False,
                help_text="Tick it if you owe the tax yourself, as with many German bed taxes. Guests then pay the lodging’s tax rate on top of it. Otherwise it is passed through to the town, without VAT.",
                verbose_name="part of the taxed price",
            ),
        ),
    ]
