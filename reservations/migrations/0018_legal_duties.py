import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reservations", "0017_feed_failures_as_facts"),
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
        migrations.CreateModel(
            name="IdentityDocument",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("identity_card", "Identity card"),
                            ("passport", "Passport"),
                            ("driving_licence", "Driving licence"),
                            ("other", "Other"),
                        ],
                        max_length=20,
                    ),
                ),
                ("police_kind", models.CharField(blank=True, max_length=5)),
                ("number", models.CharField(blank=True, max_length=30)),
                ("issuing_country", models.CharField(blank=True, max_length=2)),
                ("issued_in", models.CharField(blank=True, max_length=100)),
                ("issued_on", models.DateField(null=True)),
                ("predates_retention", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Occupant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField(default=0)),
                ("surname", models.CharField(blank=True, max_length=100)),
                ("given_names", models.CharField(blank=True, max_length=100)),
                (
                    "sex",
                    models.CharField(
                        blank=True, choices=[("F", "Female"), ("M", "Male"), ("X", "Other")], max_length=1
                    ),
                ),
                ("born_on", models.DateField(null=True)),
                ("birth_country", models.CharField(blank=True, max_length=2)),
                ("birth_place", models.CharField(blank=True, max_length=100)),
                ("citizenship", models.CharField(blank=True, max_length=2)),
                ("street", models.CharField(blank=True, max_length=500)),
                ("postcode", models.CharField(blank=True, max_length=12)),
                ("town", models.CharField(blank=True, max_length=100)),
                ("country", models.CharField(blank=True, max_length=2)),
                ("region", models.CharField(blank=True, max_length=10)),
                ("own_arrival", models.DateField(null=True)),
                ("own_departure", models.DateField(null=True)),
                ("document_deleted_on", models.DateField(null=True)),
            ],
            options={
                "ordering": ["position", "id"],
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
            model_name="citytax",
            name="is_taxed",
            field=models.BooleanField(
                default=False,
                help_text="Tick it if you owe the tax yourself, as with many German bed taxes. Guests then pay the lodging’s tax rate on top of it. Otherwise it is passed through to the town, without VAT.",
                verbose_name="part of the taxed price",
            ),
        ),
        migrations.AddField(
            model_name="company",
            name="pec",
            field=models.CharField(blank=True, default="", max_length=254, verbose_name="PEC"),
        ),
        migrations.AddField(
            model_name="company",
            name="recipient_code",
            field=models.CharField(blank=True, default="", max_length=7),
        ),
        migrations.AddField(
            model_name="company",
            name="reference",
            field=models.CharField(blank=True, default="", max_length=50, verbose_name="buyer reference"),
        ),
        migrations.AddField(
            model_name="company",
            name="tax_code",
            field=models.CharField(blank=True, default="", max_length=50),
        ),
        migrations.AddField(
            model_name="guest",
            name="pec",
            field=models.CharField(blank=True, default="", max_length=254, verbose_name="PEC"),
        ),
        migrations.AddField(
            model_name="guest",
            name="surname",
            field=models.CharField(blank=True, default="", max_length=200),
        ),
        migrations.AddField(
            model_name="guest",
            name="tax_code",
            field=models.CharField(blank=True, default="", max_length=50),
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
        migrations.AddField(
            model_name="occupant",
            name="guest",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="reservations.guest",
            ),
        ),
        migrations.AddField(
            model_name="occupant",
            name="stay",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="occupants", to="reservations.stay"
            ),
        ),
        migrations.AddField(
            model_name="identitydocument",
            name="occupant",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="document",
                to="reservations.occupant",
            ),
        ),
    ]
