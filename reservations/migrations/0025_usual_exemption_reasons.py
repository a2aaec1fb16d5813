"""A hotel that charges city tax starts with the reasons for exemption that are usual in its country."""

from typing import Any

from django.db import migrations

from reservations.city_tax_exemptions import USUAL_REASONS


def add_usual_reasons(apps: Any, schema_editor: Any) -> None:
    hotel = apps.get_model("core", "Property").objects.first()
    Reason = apps.get_model("reservations", "CityTaxExemption")
    if hotel and apps.get_model("reservations", "CityTax").objects.exists() and not Reason.objects.exists():
        Reason.objects.bulk_create(Reason(name=name) for name in USUAL_REASONS.get(hotel.country, ()))


class Migration(migrations.Migration):
    dependencies = [("core", "0018_duties"), ("reservations", "0024_party_details")]

    operations = [migrations.RunPython(add_usual_reasons, migrations.RunPython.noop)]
