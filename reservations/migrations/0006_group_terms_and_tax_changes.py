import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models
from django.db.migrations.state import StateApps

import resort_core.money_field


def catch_up_with_taxes(apps: StateApps, schema_editor: object) -> None:
    """Stays that were booked before a tax changed still have the old one. The next tick updates them."""
    house = apps.get_model("core", "Property").objects.first()
    booked = apps.get_model("reservations", "Stay").objects.filter(
        status__in=["option", "confirmed", "in_house"]
    )
    if house and booked.exists():
        change = apps.get_model("reservations", "TaxChange")
        change.objects.create(business_date=house.business_date, at=django.utils.timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("reservations", "0005_channels"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="block",
            name="cancelled_on",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="block",
            name="per_person",
            field=models.BooleanField(
                default=False,
                help_text="Children pay the share of their age band.",
                verbose_name="prices are per person",
            ),
        ),
        migrations.AddField(
            model_name="block",
            name="single_supplement",
            field=resort_core.money_field.MoneyField(
                default=0, help_text="A night, for one guest in a room for several."
            ),
        ),
        migrations.CreateModel(
            name="PendingPickup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("had_arrival", models.DateField()),
                ("had_departure", models.DateField()),
                ("arrival", models.DateField()),
                ("departure", models.DateField()),
                ("takes_plan", models.BooleanField(default=False)),
                (
                    "block",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pending_pickups",
                        to="reservations.block",
                    ),
                ),
                (
                    "stay",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="reservations.stay"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TaxChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("business_date", models.DateField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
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
        migrations.RunPython(catch_up_with_taxes, migrations.RunPython.noop),
    ]
