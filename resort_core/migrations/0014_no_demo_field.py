from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("core", "0013_import_reports_as_findings")]

    operations = [migrations.RemoveField("property", "days_off_calendar")]
