import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("billing", "0008_legal_duties"),
        ("core", "0018_legal_duties"),
        ("reservations", "0018_legal_duties"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="AccountNumber",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("account", models.CharField(max_length=60, unique=True)),
                ("number", models.CharField(max_length=20)),
                ("tax_key", models.CharField(blank=True, max_length=4)),
            ],
        ),
        migrations.CreateModel(
            name="AccountingSettings",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "chart",
                    models.CharField(
                        blank=True,
                        choices=[("skr03", "SKR03"), ("skr04", "SKR04"), ("ekr", "the Einheitskontenrahmen")],
                        max_length=10,
                    ),
                ),
                (
                    "adviser_number",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Beraternummer. Your tax adviser tells you both numbers.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1001),
                            django.core.validators.MaxValueValidator(9999999),
                        ],
                    ),
                ),
                (
                    "client_number",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Mandantennummer.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(99999),
                        ],
                    ),
                ),
                (
                    "first_month",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (1, "January"),
                            (2, "February"),
                            (3, "March"),
                            (4, "April"),
                            (5, "May"),
                            (6, "June"),
                            (7, "July"),
                            (8, "August"),
                            (9, "September"),
                            (10, "October"),
                            (11, "November"),
                            (12, "December"),
                        ],
                        default=1,
                        verbose_name="the fiscal year begins in",
                    ),
                ),
                (
                    "account_length",
                    models.PositiveSmallIntegerField(
                        default=4,
                        help_text="Sachkontenlänge: 4 to 8 digits. A debtor's account has one more.",
                        validators=[
                            django.core.validators.MinValueValidator(4),
                            django.core.validators.MaxValueValidator(8),
                        ],
                    ),
                ),
                (
                    "books_gross",
                    models.BooleanField(
                        default=True,
                        help_text="Untick it to have net amounts and VAT as separate bookings.",
                        verbose_name="DATEV works out the VAT, by automatic accounts or tax keys",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_accounting_setting")
                ],
            },
        ),
        migrations.CreateModel(
            name="EInvoiceDetails",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("buyer", models.JSONField(null=True)),
                ("seller", models.JSONField(null=True)),
                ("at", models.DateTimeField()),
                (
                    "invoice",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="billing.invoice"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "e-invoice details",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="FatturaPaCounter",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("last", models.PositiveIntegerField(default=0)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_fatturapa_counter")
                ],
            },
        ),
        migrations.CreateModel(
            name="FatturaPaFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=30, unique=True)),
                ("xml", models.TextField()),
                ("at", models.DateTimeField()),
                (
                    "invoice",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="billing.invoice"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "FatturaPA file",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="FatturaPaSettings",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "city_tax_nature",
                    models.CharField(
                        choices=[
                            ("N1", "N1, excluded by article 15"),
                            ("N2.2", "N2.2, not subject to VAT"),
                            ("N4", "N4, exempt"),
                        ],
                        default="N1",
                        max_length=4,
                        verbose_name="city tax that is passed through",
                    ),
                ),
                (
                    "damages_nature",
                    models.CharField(
                        choices=[
                            ("N1", "N1, excluded by article 15"),
                            ("N2.2", "N2.2, not subject to VAT"),
                            ("N4", "N4, exempt"),
                        ],
                        default="N1",
                        max_length=4,
                        verbose_name="untaxed cancellation and no-show fees",
                    ),
                ),
                (
                    "other_nature",
                    models.CharField(
                        choices=[
                            ("N1", "N1, excluded by article 15"),
                            ("N2.2", "N2.2, not subject to VAT"),
                            ("N4", "N4, exempt"),
                        ],
                        default="N2.2",
                        max_length=4,
                        verbose_name="other charges at 0%",
                    ),
                ),
                (
                    "declares_stamp_duty",
                    models.BooleanField(
                        default=True,
                        help_text="The hotel pays it to the tax agency. The invoice's total stays as it is.",
                        verbose_name="declare the stamp duty of €2 where more than €77.47 is without VAT",
                    ),
                ),
                (
                    "city_tax_counts_for_stamp_duty",
                    models.BooleanField(
                        default=False,
                        help_text="The hoteliers' federation holds that it does not. Ask your tax adviser.",
                        verbose_name="city tax counts toward those €77.47",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_fatturapa_setting")
                ],
            },
        ),
        migrations.CreateModel(
            name="MonthExport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("month", models.DateField()),
                ("asked_at", models.DateTimeField()),
                ("made_at", models.DateTimeField(null=True)),
                ("is_provisional", models.BooleanField()),
                ("has_batch", models.BooleanField()),
                ("numbering", models.JSONField()),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="core.job",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="BundleChunk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("data", models.BinaryField()),
                (
                    "export",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="compliance.monthexport",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="OwnForm",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "occupant",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="reservations.occupant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PoliceBatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_at", models.DateTimeField()),
                ("is_by_hand", models.BooleanField(default=False)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PoliceReport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=201)),
                (
                    "guest_type",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("16", "Single guest"),
                            ("17", "Head of family"),
                            ("18", "Head of group"),
                            ("19", "Family member"),
                            ("20", "Group member"),
                        ],
                        max_length=2,
                    ),
                ),
                ("arrival", models.DateField()),
                ("until", models.DateField()),
                ("taken_back_at", models.DateTimeField(null=True)),
                (
                    "batch",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reports",
                        to="compliance.policebatch",
                    ),
                ),
                (
                    "occupant",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="reservations.occupant",
                    ),
                ),
                (
                    "stay",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="reservations.stay"
                    ),
                ),
                (
                    "taken_back_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PoliceLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=168)),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="reservations.identitydocument",
                    ),
                ),
                (
                    "occupant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="reservations.occupant",
                    ),
                ),
                (
                    "report",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="line",
                        to="compliance.policereport",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PoliceSettings",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("starts_on", models.DateField()),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_police_settings")
                ],
            },
        ),
        migrations.CreateModel(
            name="PoliceTable",
            fields=[
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("towns", "Towns (comuni)"),
                            ("states", "States (stati)"),
                            ("documents", "Documents (documenti)"),
                            ("guest_types", "Guest types (tipo alloggiato)"),
                        ],
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("loaded_at", models.DateTimeField()),
                ("is_sample", models.BooleanField(default=False)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PoliceCode",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=9)),
                ("name", models.CharField(max_length=100)),
                ("key", models.CharField(max_length=100)),
                ("province", models.CharField(blank=True, max_length=2)),
                ("ended_on", models.DateField(null=True)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="codes",
                        to="compliance.policetable",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RegistrationForm",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(unique=True)),
                ("is_further", models.BooleanField(default=False)),
                ("persons", models.PositiveSmallIntegerField()),
                ("arrival", models.DateField(db_index=True)),
                ("printed", models.JSONField(null=True)),
                ("signed", models.JSONField(null=True)),
                ("signature", models.JSONField(null=True)),
                ("search_names", models.TextField(blank=True)),
                ("signed_at", models.DateTimeField(null=True)),
                ("keep_years", models.PositiveSmallIntegerField()),
                ("kept_until", models.DateField(db_index=True)),
                (
                    "signer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="reservations.occupant",
                    ),
                ),
                (
                    "stay",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="reservations.stay"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="RegistrationSettings",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "allows_tablet",
                    models.BooleanField(
                        help_text="Austria accepts a signature pad. Germany's law asks for a handwritten signature and does not name a tablet among the other ways, so ask your registration office first.",
                        verbose_name="guests may sign on a tablet",
                    ),
                ),
                (
                    "keep_years",
                    models.PositiveSmallIntegerField(
                        help_text="Seven in Austria, one in Germany. A change applies to forms that are signed from then on.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="years to keep a form after the departure",
                    ),
                ),
                (
                    "first_number",
                    models.PositiveIntegerField(
                        default=1,
                        help_text="To go on from your old forms, or to begin a range that your municipality gave you.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(999999999),
                        ],
                        verbose_name="lowest number for a new form",
                    ),
                ),
                (
                    "hotel_number",
                    models.CharField(
                        blank=True,
                        help_text="The Kennzahl, if you have one. It is printed on each form.",
                        max_length=30,
                        verbose_name="your number at the municipality",
                    ),
                ),
                ("starts_on", models.DateField(editable=False, null=True)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_registration_setting")
                ],
            },
        ),
        migrations.CreateModel(
            name="Ross1000File",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first", models.DateField()),
                ("last", models.DateField()),
                ("made_at", models.DateTimeField()),
                ("arrivals", models.PositiveIntegerField()),
                ("left_out", models.PositiveIntegerField()),
                ("removals", models.PositiveIntegerField()),
                ("digest", models.CharField(max_length=64)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Ross1000Guest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("idswh", models.CharField(max_length=20, unique=True)),
                (
                    "guest_type",
                    models.CharField(
                        choices=[
                            ("16", "Single guest"),
                            ("17", "Head of family"),
                            ("18", "Head of group"),
                            ("19", "Family member"),
                            ("20", "Group member"),
                        ],
                        max_length=2,
                    ),
                ),
                ("arrival", models.DateField()),
                ("departure", models.DateField(null=True)),
                ("removed_on", models.DateField(null=True)),
                (
                    "occupant",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="reservations.occupant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StatisticsSettings",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("beds", models.JSONField(default=dict)),
                ("groups", models.JSONField(default=dict)),
                ("code", models.CharField(blank=True, max_length=40)),
                (
                    "tourism",
                    models.CharField(
                        choices=[
                            ("NON SPECIFICATO", "Non specificato"),
                            ("CULTURALE", "Culturale"),
                            ("BALNEARE", "Balneare"),
                            ("CONGRESSUALE/AFFARI", "Congressuale/Affari"),
                            ("FIERISTICO", "Fieristico"),
                            ("SPORTIVO/FITNESS", "Sportivo/Fitness"),
                            ("SCOLASTICO", "Scolastico"),
                            ("RELIGIOSO", "Religioso"),
                            ("SOCIALE", "Sociale"),
                            ("PARCHI TEMATICI", "Parchi Tematici"),
                            ("TERMALE/TRATTAMENTI SALUTE", "Termale/Trattamenti salute"),
                            ("ENOGASTRONOMICO", "Enogastronomico"),
                            ("CICLOTURISMO", "Cicloturismo"),
                            ("ESCURSIONISTICO/NATURALISTICO", "Escursionistico/Naturalistico"),
                            ("ALTRO MOTIVO", "Altro motivo"),
                        ],
                        default="NON SPECIFICATO",
                        max_length=30,
                    ),
                ),
                (
                    "transport",
                    models.CharField(
                        choices=[
                            ("NON SPECIFICATO", "Non specificato"),
                            ("AUTO", "Auto"),
                            ("AEREO", "Aereo"),
                            ("AEREO+PULLMAN", "Aereo+Pullman"),
                            ("AEREO+NAVETTA/TAXI/AUTO", "Aereo+Navetta/Taxi/Auto"),
                            ("AEREO+TRENO", "Aereo+Treno"),
                            ("TRENO", "Treno"),
                            ("PULLMAN", "Pullman"),
                            ("CARAVAN/AUTOCARAVAN", "Caravan/Autocaravan"),
                            ("BARCA/NAVE/TRAGHETTO", "Barca/Nave/Traghetto"),
                            ("MOTO", "Moto"),
                            ("BICICLETTA", "Bicicletta"),
                            ("A PIEDI", "A piedi"),
                            ("ALTRO MEZZO", "Altro mezzo"),
                        ],
                        default="NON SPECIFICATO",
                        max_length=30,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_statistics_settings")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="policereport",
            constraint=models.UniqueConstraint(
                condition=models.Q(("taken_back_at", None)),
                fields=("occupant", "arrival"),
                name="reported_once",
            ),
        ),
        migrations.AddIndex(
            model_name="policecode",
            index=models.Index(fields=["table", "key"], name="police_codes_by_key"),
        ),
        migrations.AddIndex(
            model_name="registrationform",
            index=models.Index(
                condition=models.Q(("printed__isnull", False)), fields=["stay"], name="printed_forms"
            ),
        ),
    ]
