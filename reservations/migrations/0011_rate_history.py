import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reservations", "0010_details_of_merged_profiles"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="ratechange",
            name="business_date",
            field=models.DateField(null=True),
        ),
        migrations.AlterField(
            model_name="ratechange",
            name="first",
            field=models.DateField(null=True),
        ),
        migrations.AlterField(
            model_name="ratechange",
            name="last",
            field=models.DateField(null=True),
        ),
        migrations.AlterField(
            model_name="ratechange",
            name="made_at",
            field=models.DateTimeField(db_index=True, default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="ratechange",
            name="plans",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="ratechange",
            name="types",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="ratechange",
            name="user",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="ratechange",
            name="weekdays",
            field=models.JSONField(default=list),
        ),
        migrations.CreateModel(
            name="RateChangeLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("plan_id", models.BigIntegerField(null=True)),
                ("plan_name", models.CharField(blank=True, max_length=60)),
                ("room_type_id", models.BigIntegerField(null=True)),
                ("room_type_name", models.CharField(blank=True, max_length=60)),
                ("first_night", models.DateField(null=True)),
                ("last_night", models.DateField(null=True)),
                ("weekdays", models.CharField(max_length=7)),
                (
                    "field",
                    models.CharField(
                        choices=[
                            ("price", "Price"),
                            ("min_stay", "Minimum stay"),
                            ("max_stay", "Maximum stay"),
                            ("closed_to_arrival", "No arrival"),
                            ("closed_to_departure", "No departure"),
                            ("stop_sell", "Stop-sell"),
                            ("closed", "Closed"),
                            ("overbooking_limit", "Overbooking limit"),
                            ("plan_on_sale", "On sale"),
                            ("plan_online", "Offered on the booking site"),
                            ("parent", "Derived from"),
                            ("adjust_percent", "Difference in percent"),
                            ("adjust_amount", "Difference as an amount"),
                            ("per_person", "Priced per person"),
                            ("included_board", "Included board"),
                            ("single_supplement", "Single supplement"),
                            ("included_guests", "Guests included"),
                            ("extra_guest", "Each further adult"),
                            ("day_use_percent", "Day use, in percent"),
                            ("child_percent", "Child price in percent, up to age"),
                            ("board_price", "Price of board"),
                            ("board_on_sale", "Board on sale"),
                            ("extra_price", "Price of extra"),
                            ("extra_basis", "Basis of extra"),
                            ("extra_on_sale", "Extra on sale"),
                            ("code_percent", "Percent off with code"),
                            ("code_amount", "Amount off with code"),
                            ("code_first_night", "First night of code"),
                            ("code_last_night", "Last night of code"),
                            ("code_book_by", "Last day to book with code"),
                            ("code_min_stay", "Minimum stay of code"),
                            ("code_on_sale", "Code on sale"),
                        ],
                        max_length=30,
                    ),
                ),
                ("item", models.CharField(blank=True, max_length=60)),
                ("before", models.CharField(blank=True, max_length=30)),
                ("after", models.CharField(blank=True, max_length=30)),
                (
                    "change",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="lines",
                        to="reservations.ratechange",
                    ),
                ),
            ],
        ),
    ]
