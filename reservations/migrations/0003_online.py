from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reservations", "0002_billing"),
    ]

    operations = [
        migrations.CreateModel(
            name="Translation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("original", models.TextField()),
                ("language", models.CharField(max_length=2)),
                ("text", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="depositpolicy",
            name="needs_card",
            field=models.BooleanField(
                default=False,
                help_text="Otherwise guests may choose a bank transfer.",
                verbose_name="online, only by card",
            ),
        ),
        migrations.AddField(
            model_name="extra",
            name="is_online",
            field=models.BooleanField(default=True, verbose_name="offered on the booking site"),
        ),
        migrations.AddField(
            model_name="rateplan",
            name="allows_changes",
            field=models.BooleanField(
                default=True,
                help_text="For as long as cancelling is free.",
                verbose_name="guests may change their dates online",
            ),
        ),
        migrations.AddField(
            model_name="rateplan",
            name="is_online",
            field=models.BooleanField(
                default=True,
                help_text="A contracted plan never is.",
                verbose_name="offered on the booking site",
            ),
        ),
        migrations.AddField(
            model_name="stay",
            name="is_checkout",
            field=models.BooleanField(default=False),
        ),
    ]
