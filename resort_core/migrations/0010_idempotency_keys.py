from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("core", "0009_no_stored_sentences")]

    operations = [
        migrations.AlterModelTable("sentform", "core_sentform"),
        migrations.RenameModel("SentForm", "IdempotencyKey"),
        migrations.AddField("idempotencykey", "record_id", models.BigIntegerField(null=True)),
        migrations.AddField("idempotencykey", "expires_at", models.DateTimeField(db_index=True, null=True)),
    ]
