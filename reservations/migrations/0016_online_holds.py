from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("reservations", "0015_no_sentence_on_a_stay")]

    operations = [migrations.RenameField("stay", "is_checkout", "is_online_hold")]
