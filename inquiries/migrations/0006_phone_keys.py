"""An inquiry that is known by its phone number gets the key that `phonenumbers` makes of it."""

from typing import Any

from django.db import migrations

from reservations.guest_matching import contact_key


def renew_keys(apps: Any, schema_editor: Any) -> None:
    hotel_country = apps.get_model("core", "Property").objects.values_list("country", flat=True).first()
    inquiries = apps.get_model("inquiries", "Inquiry")._base_manager
    by_phone = list(inquiries.filter(email="").exclude(phone="").only("guest", "phone", "country"))
    for inquiry in by_phone:
        country = inquiry.country or hotel_country
        inquiry.guest_key = contact_key(name=inquiry.guest, email="", phone=inquiry.phone, country=country)
    inquiries.bulk_update(by_phone, ["guest_key"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("inquiries", "0005_thread_notes_as_events")]
    operations = [migrations.RunPython(renew_keys, migrations.RunPython.noop)]
