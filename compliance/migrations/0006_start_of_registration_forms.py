"""The guests who are in the house at an upgrade have signed elsewhere, and are not overdue."""

from typing import Any

from django.db import migrations, models

_DEFAULTS = {"AT": {"allows_tablet": True, "keep_years": 7}, "DE": {"allows_tablet": False, "keep_years": 1}}


def start_today(apps: Any, schema_editor: Any) -> None:
    settings = apps.get_model("compliance", "RegistrationSettings").objects
    for hotel in apps.get_model("core", "Property").objects.filter(country__in=_DEFAULTS):
        settings.get_or_create(id=1, defaults={**_DEFAULTS[hotel.country], "starts_on": hotel.business_date})


class Migration(migrations.Migration):
    dependencies = [
        ("compliance", "0005_guest_statistics"),
        ("core", "0018_duties"),
    ]

    operations = [
        migrations.AddField("registrationsettings", "starts_on", models.DateField(editable=False, null=True)),
        migrations.RunPython(start_today),
    ]
