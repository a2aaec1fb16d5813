"""What a hotel that is running already starts with."""

from typing import Any

from django.db import migrations

from reservations.city_tax_exemptions import USUAL_REASONS

_FORMS = {"AT": {"allows_tablet": True, "keep_years": 7}, "DE": {"allows_tablet": False, "keep_years": 1}}


def add_usual_reasons(apps: Any, schema_editor: Any) -> None:
    hotel = apps.get_model("core", "Property").objects.first()
    Reason = apps.get_model("reservations", "CityTaxExemption")
    if hotel and apps.get_model("reservations", "CityTax").objects.exists() and not Reason.objects.exists():
        Reason.objects.bulk_create(Reason(name=name) for name in USUAL_REASONS.get(hotel.country, ()))


def start_forms_today(apps: Any, schema_editor: Any) -> None:
    """The guests who are in the house have signed elsewhere, and are not overdue."""
    settings = apps.get_model("compliance", "RegistrationSettings").objects
    for hotel in apps.get_model("core", "Property").objects.filter(country__in=_FORMS):
        settings.get_or_create(id=1, defaults={**_FORMS[hotel.country], "starts_on": hotel.business_date})


class Migration(migrations.Migration):
    dependencies = [("compliance", "0001_initial")]

    operations = [migrations.RunPython(add_usual_reasons), migrations.RunPython(start_forms_today)]
