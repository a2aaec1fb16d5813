from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("billing", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="payment",
            name="method",
            field=models.CharField(
                choices=[
                    ("cash", "Cash"),
                    ("card", "Card terminal"),
                    ("transfer", "Bank transfer"),
                    ("online", "Card, online"),
                    ("carried_over", "Carried over from the old system"),
                    ("written_off", "Written off"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddIndex(
            model_name="payment",
            index=models.Index(
                condition=models.Q(("amount__lt", 0), ("method", "online")),
                fields=["id"],
                name="online_refunds",
            ),
        ),
    ]
