import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import resort_core.money_field


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("core", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Board",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=10, unique=True)),
                ("name", models.CharField(max_length=60)),
                (
                    "price",
                    resort_core.money_field.MoneyField(
                        default=0,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="price per adult and night",
                    ),
                ),
                ("breakfast", models.BooleanField(default=False)),
                ("lunch", models.BooleanField(default=False)),
                ("dinner", models.BooleanField(default=False)),
                ("is_active", models.BooleanField(default=True, verbose_name="on sale")),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="CancellationPolicy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
                (
                    "free_days",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Empty if it is never free.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(730)],
                        verbose_name="free until this many days before arrival",
                    ),
                ),
                (
                    "fee_percent",
                    models.DecimalField(
                        decimal_places=3,
                        default=100,
                        max_digits=6,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="fee, in percent of the stay",
                    ),
                ),
                (
                    "fee_nights",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="0 for the whole stay.",
                        validators=[django.core.validators.MaxValueValidator(730)],
                        verbose_name="counting only this many nights",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Company",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("search_name", models.TextField(db_index=True)),
                ("email", models.CharField(blank=True, db_index=True, max_length=254, verbose_name="e-mail")),
                ("phone", models.CharField(blank=True, max_length=50)),
                ("language", models.CharField(blank=True, max_length=2)),
                ("country", models.CharField(blank=True, max_length=2)),
                ("address", models.TextField(blank=True, max_length=500)),
                ("notes", models.TextField(blank=True, max_length=5000)),
                (
                    "kind",
                    models.CharField(
                        choices=[("company", "Company"), ("agent", "Travel agent")],
                        default="company",
                        max_length=10,
                    ),
                ),
                ("tax_number", models.CharField(blank=True, max_length=50)),
                (
                    "commission",
                    models.DecimalField(
                        decimal_places=3,
                        default=0,
                        max_digits=6,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="commission, in percent",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="DepositPolicy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
                (
                    "percent",
                    models.DecimalField(
                        decimal_places=3,
                        default=30,
                        max_digits=6,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="percent of the total",
                    ),
                ),
                (
                    "due_days",
                    models.PositiveSmallIntegerField(
                        default=7,
                        validators=[django.core.validators.MaxValueValidator(730)],
                        verbose_name="due this many days after booking",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Extra",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
                (
                    "price",
                    resort_core.money_field.MoneyField(
                        validators=[django.core.validators.MinValueValidator(0)]
                    ),
                ),
                (
                    "basis",
                    models.CharField(
                        choices=[
                            ("stay", "Per room and stay"),
                            ("night", "Per room and night"),
                            ("person", "Per guest and stay"),
                            ("person_night", "Per guest and night"),
                        ],
                        default="stay",
                        max_length=15,
                        verbose_name="charged",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("lodging", "Lodging"),
                            ("board", "Board and food"),
                            ("drinks", "Drinks"),
                            ("spa", "Spa"),
                            ("other", "Other"),
                        ],
                        default="other",
                        max_length=10,
                        verbose_name="taxed as",
                    ),
                ),
                (
                    "meal",
                    models.CharField(
                        blank=True,
                        choices=[("breakfast", "Breakfast"), ("lunch", "Lunch"), ("dinner", "Dinner")],
                        help_text="The kitchen counts the room's guests for it: daily if charged by night, else once.",
                        max_length=10,
                    ),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="on sale")),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Room",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.CharField(max_length=20, unique=True)),
                ("position", models.PositiveIntegerField(default=0)),
                ("is_retired", models.BooleanField(default=False)),
                (
                    "state",
                    models.CharField(
                        choices=[("dirty", "Dirty"), ("clean", "Clean"), ("inspected", "Inspected")],
                        default="clean",
                        max_length=10,
                    ),
                ),
                ("state_on", models.DateField(null=True)),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="CityTax",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "valid_from",
                    models.DateField(help_text="To end the tax, add one of 0 from that date.", unique=True),
                ),
                (
                    "amount",
                    resort_core.money_field.MoneyField(
                        default=0,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="amount per person and night",
                    ),
                ),
                (
                    "percent",
                    models.DecimalField(
                        decimal_places=3,
                        default=0,
                        max_digits=6,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="or percent of net lodging",
                    ),
                ),
                (
                    "exempt_under",
                    models.PositiveSmallIntegerField(default=0, verbose_name="exempt under the age of"),
                ),
                (
                    "max_nights",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="0 for no cap.", verbose_name="most nights charged"
                    ),
                ),
            ],
            options={
                "ordering": ["valid_from"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("amount", 0), ("percent", 0), _connector="OR"),
                        name="city_tax_one_way",
                        violation_error_message="Give an amount or a percentage, not both.",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("exempt_under__lte", 18)),
                        name="city_tax_exempts_children",
                        violation_error_message="Only children's ages are known, so the age is 18 at most.",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Guest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("search_name", models.TextField(db_index=True)),
                ("email", models.CharField(blank=True, db_index=True, max_length=254, verbose_name="e-mail")),
                ("phone", models.CharField(blank=True, max_length=50)),
                ("language", models.CharField(blank=True, max_length=2)),
                ("country", models.CharField(blank=True, max_length=2)),
                ("address", models.TextField(blank=True, max_length=500)),
                ("notes", models.TextField(blank=True, max_length=5000)),
                ("born_on", models.DateField(blank=True, null=True, verbose_name="date of birth")),
                ("consents", models.BooleanField(blank=True, null=True)),
                ("consent_at", models.DateTimeField(null=True)),
                (
                    "batch",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="core.import",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="RatePlan",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
                (
                    "per_person",
                    models.BooleanField(default=False, verbose_name="priced per person; otherwise per room"),
                ),
                (
                    "adjust_percent",
                    models.DecimalField(
                        decimal_places=3,
                        default=0,
                        max_digits=6,
                        validators=[
                            django.core.validators.MinValueValidator(-100),
                            django.core.validators.MaxValueValidator(500),
                        ],
                        verbose_name="difference in percent",
                    ),
                ),
                (
                    "adjust_amount",
                    resort_core.money_field.MoneyField(
                        default=0,
                        help_text="To the calendar's price.",
                        verbose_name="difference as an amount",
                    ),
                ),
                (
                    "single_supplement",
                    resort_core.money_field.MoneyField(
                        default=0,
                        help_text="A night, for one guest in a room for several. Negative for a reduction.",
                    ),
                ),
                (
                    "included_guests",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(50),
                        ],
                        verbose_name="guests included in a room price",
                    ),
                ),
                (
                    "extra_guest",
                    resort_core.money_field.MoneyField(
                        default=0,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="each further adult, a night",
                    ),
                ),
                (
                    "day_use_percent",
                    models.DecimalField(
                        decimal_places=3,
                        default=50,
                        max_digits=6,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="day use, in percent of the night",
                    ),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="on sale")),
                (
                    "cancellation",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.cancellationpolicy",
                    ),
                ),
                (
                    "company",
                    models.ForeignKey(
                        blank=True,
                        help_text="Only this company's or agent's reservations can have it.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="plans",
                        to="reservations.company",
                        verbose_name="contracted with",
                    ),
                ),
                (
                    "deposit",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.depositpolicy",
                    ),
                ),
                (
                    "included_board",
                    models.ForeignKey(
                        blank=True,
                        help_text="Its share is taxed as board.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.board",
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        blank=True,
                        help_text="It follows that plan's prices, supplements, restrictions and, if it has none, board.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="reservations.rateplan",
                        verbose_name="derived from",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="ChildBand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "up_to_age",
                    models.PositiveSmallIntegerField(
                        validators=[django.core.validators.MaxValueValidator(17)],
                        verbose_name="up to and including the age of",
                    ),
                ),
                (
                    "percent",
                    models.DecimalField(
                        decimal_places=3,
                        max_digits=6,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="pays this percentage of an adult",
                    ),
                ),
                (
                    "plan",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty for all plans that have no bands of their own.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="reservations.rateplan",
                    ),
                ),
            ],
            options={
                "ordering": ["plan_id", "up_to_age"],
            },
        ),
        migrations.CreateModel(
            name="Block",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("search_name", models.TextField()),
                (
                    "release_on",
                    models.DateField(
                        help_text="Rooms not picked up by then go on sale that day.",
                        verbose_name="release date",
                    ),
                ),
                ("notes", models.TextField(blank=True, max_length=5000)),
                ("form_key", models.UUIDField(null=True, unique=True)),
                ("version", models.BigIntegerField(default=0)),
                (
                    "company",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="blocks",
                        to="reservations.company",
                        verbose_name="company or agent",
                    ),
                ),
                (
                    "plan",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.rateplan",
                        verbose_name="rate plan",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reservation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source", models.CharField(blank=True, max_length=100)),
                ("reference", models.CharField(max_length=100)),
                ("notes", models.TextField(blank=True, max_length=5000)),
                ("booked_on", models.DateField(null=True)),
                ("country", models.CharField(blank=True, max_length=2)),
                ("segment", models.CharField(blank=True, max_length=100)),
                ("channel", models.CharField(blank=True, max_length=100)),
                ("customer_type", models.CharField(blank=True, max_length=100)),
                ("repeat_guest", models.BooleanField(default=False)),
                ("deposit_paid", resort_core.money_field.MoneyField(default=0)),
                ("staff_changed_at", models.DateTimeField(null=True)),
                ("version", models.BigIntegerField(default=0)),
                ("form_key", models.UUIDField(null=True, unique=True)),
                (
                    "agent",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.company",
                    ),
                ),
                (
                    "batch",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="core.import",
                    ),
                ),
                (
                    "block",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.block",
                    ),
                ),
                (
                    "company",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.company",
                    ),
                ),
                (
                    "guest",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.guest",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(max_length=2000)),
                ("due_on", models.DateField(blank=True, null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("done_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "company",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="follow_ups",
                        to="reservations.company",
                    ),
                ),
                (
                    "done_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "guest",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="follow_ups",
                        to="reservations.guest",
                    ),
                ),
                (
                    "reservation",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="follow_ups",
                        to="reservations.reservation",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Outage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first_night", models.DateField()),
                ("last_night", models.DateField()),
                ("reason", models.CharField(max_length=200)),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="outages",
                        to="reservations.room",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="RoomType",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=60)),
                ("name", models.CharField(max_length=60)),
                ("description", models.TextField(blank=True, max_length=2000)),
                (
                    "max_guests",
                    models.PositiveSmallIntegerField(
                        default=4,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(50),
                        ],
                        verbose_name="most guests",
                    ),
                ),
                (
                    "max_adults",
                    models.PositiveSmallIntegerField(
                        default=4,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(50),
                        ],
                        verbose_name="most adults",
                    ),
                ),
                (
                    "overbooking_limit",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Rooms that may be sold beyond those there are.",
                        validators=[django.core.validators.MaxValueValidator(100)],
                    ),
                ),
                (
                    "batch",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="core.import",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="room",
            name="room_type",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="rooms", to="reservations.roomtype"
            ),
        ),
        migrations.CreateModel(
            name="RateDay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                ("price", resort_core.money_field.MoneyField(null=True)),
                ("min_stay", models.PositiveSmallIntegerField(default=0)),
                ("max_stay", models.PositiveSmallIntegerField(default=0)),
                ("closed_to_arrival", models.BooleanField(default=False)),
                ("closed_to_departure", models.BooleanField(default=False)),
                ("stop_sell", models.BooleanField(default=False)),
                (
                    "plan",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="reservations.rateplan",
                    ),
                ),
                (
                    "room_type",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.roomtype",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Photo",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("jpeg", models.BinaryField()),
                (
                    "room_type",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="photos",
                        to="reservations.roomtype",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Closure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first_night", models.DateField()),
                ("last_night", models.DateField()),
                ("reason", models.CharField(max_length=200)),
                (
                    "room_type",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty for the whole house.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.roomtype",
                    ),
                ),
            ],
            options={
                "ordering": ["first_night"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="BlockLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("arrival", models.DateField()),
                ("departure", models.DateField(db_index=True)),
                ("rooms", models.PositiveSmallIntegerField()),
                (
                    "nightly_price",
                    resort_core.money_field.MoneyField(
                        blank=True, null=True, validators=[django.core.validators.MinValueValidator(0)]
                    ),
                ),
                (
                    "block",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="reservations.block",
                    ),
                ),
                (
                    "room_type",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.roomtype",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first_night", models.DateField()),
                ("last_night", models.DateField()),
                ("name", models.CharField(max_length=60)),
            ],
            options={
                "ordering": ["first_night"],
                "abstract": False,
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("last_night__gte", models.F("first_night"))),
                        name="season_runs_forward",
                        violation_error_message="The last night is before the first.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Stay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("option", "Option"),
                            ("confirmed", "Confirmed"),
                            ("in_house", "In house"),
                            ("stayed", "Stayed"),
                            ("cancelled", "Cancelled"),
                            ("no_show", "No-show"),
                            ("expired", "Expired"),
                        ],
                        max_length=10,
                    ),
                ),
                ("arrival", models.DateField(db_index=True)),
                ("departure", models.DateField(db_index=True)),
                ("cancelled_on", models.DateField(null=True)),
                ("adults", models.PositiveSmallIntegerField()),
                ("children", models.PositiveSmallIntegerField(default=0)),
                ("babies", models.PositiveSmallIntegerField(default=0)),
                ("child_ages", models.JSONField(null=True)),
                ("option_until", models.DateTimeField(null=True)),
                ("checked_in_at", models.DateTimeField(null=True)),
                ("checked_out_at", models.DateTimeField(null=True)),
                ("is_locked", models.BooleanField(default=False)),
                ("unhoused_because", models.CharField(blank=True, max_length=100)),
                ("board", models.CharField(blank=True, max_length=10)),
                ("promotion", models.CharField(blank=True, max_length=30)),
                (
                    "discount",
                    models.DecimalField(
                        decimal_places=3,
                        default=0,
                        max_digits=6,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                ("nightly_price", resort_core.money_field.MoneyField(null=True)),
                ("is_complimentary", models.BooleanField(default=False)),
                ("day_use", models.JSONField(null=True)),
                ("extras", models.JSONField(null=True)),
                ("terms", models.JSONField(null=True)),
                ("conditions", models.JSONField(null=True)),
                ("imported_rate", resort_core.money_field.MoneyField(null=True)),
                ("imported_total", resort_core.money_field.MoneyField(null=True)),
                ("imported_room", models.CharField(blank=True, max_length=20)),
                (
                    "batch",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="core.import",
                    ),
                ),
                (
                    "guest",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.guest",
                    ),
                ),
                (
                    "plan",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.rateplan",
                    ),
                ),
                (
                    "reservation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="stays",
                        to="reservations.reservation",
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.room",
                    ),
                ),
                (
                    "room_type",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.roomtype",
                    ),
                ),
                (
                    "room_type_given",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.roomtype",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Night",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                ("price", resort_core.money_field.MoneyField()),
                ("board_price", resort_core.money_field.MoneyField(db_default=0)),
                ("city_tax", resort_core.money_field.MoneyField(db_default=0)),
                ("rate", resort_core.money_field.MoneyField(null=True)),
                ("taxes", models.JSONField(null=True)),
                ("booked_on", models.DateField(null=True)),
                ("held_until", models.DateTimeField(null=True)),
                ("released_on", models.DateField(null=True)),
                (
                    "release_reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("cancelled", "Cancelled"),
                            ("no_show", "No-show"),
                            ("changed", "Changed"),
                            ("expired", "Expired"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "batch",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="core.import",
                    ),
                ),
                (
                    "block",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.block",
                    ),
                ),
                (
                    "room_type",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.roomtype",
                    ),
                ),
                (
                    "stay",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="nights",
                        to="reservations.stay",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                (
                    "batch",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="core.import",
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="reservations.room"
                    ),
                ),
                (
                    "stay",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="assignments",
                        to="reservations.stay",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TaxRate",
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
                        choices=[
                            ("lodging", "Lodging"),
                            ("board", "Board and food"),
                            ("drinks", "Drinks"),
                            ("spa", "Spa"),
                            ("other", "Other"),
                        ],
                        max_length=10,
                        verbose_name="kind of charge",
                    ),
                ),
                (
                    "percent",
                    models.DecimalField(
                        decimal_places=3,
                        max_digits=6,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "is_included",
                    models.BooleanField(
                        default=True, verbose_name="included in your prices; otherwise it is added"
                    ),
                ),
                (
                    "valid_from",
                    models.DateField(
                        help_text="It holds for nights from this date until a later rate begins."
                    ),
                ),
            ],
            options={
                "ordering": ["kind", "valid_from"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("kind", "valid_from"), name="one_tax_rate_per_kind_and_day"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Promotion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=30)),
                (
                    "percent",
                    models.DecimalField(
                        decimal_places=3,
                        default=0,
                        max_digits=6,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="percent off",
                    ),
                ),
                (
                    "amount",
                    resort_core.money_field.MoneyField(
                        default=0,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="or amount off a night",
                    ),
                ),
                ("first_night", models.DateField(blank=True, null=True)),
                ("last_night", models.DateField(blank=True, null=True)),
                ("book_by", models.DateField(blank=True, null=True)),
                ("min_stay", models.PositiveSmallIntegerField(default=1, verbose_name="minimum stay")),
                ("is_active", models.BooleanField(default=True, verbose_name="on sale")),
                (
                    "plan",
                    models.ForeignKey(
                        blank=True,
                        help_text="Empty for all public plans.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.rateplan",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("code"),
                        name="promotion_code",
                        violation_error_message="This code exists.",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("amount", 0), ("percent__gt", 0)),
                            models.Q(("amount__gt", 0), ("percent", 0)),
                            _connector="OR",
                        ),
                        name="promotion_one_way",
                        violation_error_message="Give either a percentage or an amount.",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("last_night__gte", models.F("first_night"))),
                        name="promotion_runs_forward",
                        violation_error_message="The last night is before the first.",
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="reservation",
            constraint=models.UniqueConstraint(
                fields=("reference", "source"), name="reference_once_per_source"
            ),
        ),
        migrations.AddConstraint(
            model_name="outage",
            constraint=models.CheckConstraint(
                condition=models.Q(("last_night__gte", models.F("first_night"))),
                name="outage_runs_forward",
                violation_error_message="The last night is before the first.",
            ),
        ),
        migrations.AddConstraint(
            model_name="roomtype",
            constraint=models.CheckConstraint(
                condition=models.Q(("max_adults__lte", models.F("max_guests"))),
                name="adults_are_guests",
                violation_error_message="There cannot be more adults than guests.",
            ),
        ),
        migrations.AddConstraint(
            model_name="rateday",
            constraint=models.UniqueConstraint(
                fields=("date", "room_type", "plan"), name="one_cell_per_plan"
            ),
        ),
        migrations.AddConstraint(
            model_name="rateday",
            constraint=models.UniqueConstraint(
                condition=models.Q(("plan", None)), fields=("date", "room_type"), name="one_cell_for_all"
            ),
        ),
        migrations.AddConstraint(
            model_name="closure",
            constraint=models.CheckConstraint(
                condition=models.Q(("last_night__gte", models.F("first_night"))),
                name="closure_runs_forward",
                violation_error_message="The last night is before the first.",
            ),
        ),
        migrations.AddIndex(
            model_name="stay",
            index=models.Index(fields=["status", "arrival"], name="stays_by_status"),
        ),
        migrations.AddIndex(
            model_name="stay",
            index=models.Index(
                condition=models.Q(("unhoused_because__gt", "")), fields=["departure"], name="unhoused_stays"
            ),
        ),
        migrations.AddIndex(
            model_name="stay",
            index=models.Index(
                condition=models.Q(("arrival", models.F("departure"))), fields=["arrival"], name="day_uses"
            ),
        ),
        migrations.AddConstraint(
            model_name="stay",
            constraint=models.CheckConstraint(
                condition=models.Q(("departure__gte", models.F("arrival"))), name="stay_runs_forward"
            ),
        ),
        migrations.AddIndex(
            model_name="night",
            index=models.Index(fields=["date"], name="nights_by_date"),
        ),
        migrations.AddIndex(
            model_name="night",
            index=models.Index(
                condition=models.Q(("released_on", None)),
                fields=["date", "room_type", "held_until", "batch", "block"],
                name="live_nights",
            ),
        ),
        migrations.AddConstraint(
            model_name="night",
            constraint=models.UniqueConstraint(
                condition=models.Q(("released_on", None)), fields=("stay", "date"), name="night_sold_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="night",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("release_reason", ""), ("released_on", None)),
                    models.Q(models.Q(("release_reason", ""), _negated=True), ("released_on__isnull", False)),
                    _connector="OR",
                ),
                name="release_has_date_and_reason",
            ),
        ),
        migrations.AddConstraint(
            model_name="night",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("booked_on", None), ("held_until__isnull", False)),
                    models.Q(("booked_on__isnull", False), ("held_until", None)),
                    _connector="OR",
                ),
                name="night_is_booked_or_held",
            ),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.UniqueConstraint(fields=("date", "room"), name="one_stay_per_room_and_night"),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.UniqueConstraint(fields=("stay", "date"), name="one_room_per_stay_and_night"),
        ),
    ]
