from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("inquiries", "0002_quotations"),
    ]

    operations = [
        migrations.AddField(
            model_name="inquiry",
            name="is_undelivered",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="mailbox",
            name="older_unread",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="mailbox",
            name="takes_older",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="inquiry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("request", "Request"),
                    ("booking", "Portal booking"),
                    ("stay", "About a booking"),
                    ("other", "Other"),
                ],
                default="request",
                max_length=10,
            ),
        ),
    ]
