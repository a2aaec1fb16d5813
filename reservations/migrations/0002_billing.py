import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reservations", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="cancellationpolicy",
            name="early_percent",
            field=models.DecimalField(
                blank=True,
                decimal_places=3,
                help_text="Empty if they cost what cancelling them would. 0 for no fee.",
                max_digits=6,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100),
                ],
                verbose_name="fee for leaving early, in percent of the nights given up",
            ),
        ),
        migrations.AddField(
            model_name="company",
            name="commission_on_net",
            field=models.BooleanField(default=False, verbose_name="commission is on prices without tax"),
        ),
        migrations.AddField(
            model_name="company",
            name="payment_days",
            field=models.PositiveSmallIntegerField(
                default=30,
                validators=[django.core.validators.MaxValueValidator(365)],
                verbose_name="days to pay an invoice",
            ),
        ),
        migrations.AddField(
            model_name="reservation",
            name="commission",
            field=models.DecimalField(
                decimal_places=3,
                max_digits=6,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100),
                ],
            ),
        ),
        migrations.AddField(
            model_name="stay",
            name="country",
            field=models.CharField(blank=True, max_length=2),
        ),
        migrations.AlterField(
            model_name="company",
            name="kind",
            field=models.CharField(
                choices=[("company", "Company"), ("agent", "Travel agent"), ("portal", "Booking portal")],
                default="company",
                max_length=10,
            ),
        ),
    ]
