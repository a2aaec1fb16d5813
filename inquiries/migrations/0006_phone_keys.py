"""An inquiry that is known by its phone number gets the key that `phonenumbers` makes of it.

The rule is a copy of `guest_matching.phone_key` at this migration's time, so that its effect never changes.
"""

import re
from typing import Any

import phonenumbers
from django.db import migrations

from resort_core.text import keyword


def national_number(phone: str, country: str) -> str:
    """Empty for what is no phone number."""
    found = re.search(r"\+?[\s(]*\d[\d\s()./–-]*", phone)
    written = found[0] if found else ""
    before_slash = written.partition("/")[0]
    if sum(map(str.isdecimal, before_slash)) > 9:
        written = before_slash
    try:
        digits = str(phonenumbers.parse(re.sub(r"^[\s(]*00", "+", written), country).national_number)
    except phonenumbers.NumberParseException:
        return ""
    return digits if len(digits) >= 7 else ""


def renew_keys(apps: Any, schema_editor: Any) -> None:
    hotel_country = apps.get_model("core", "Property").objects.values_list("country", flat=True).first()
    inquiries = apps.get_model("inquiries", "Inquiry")._base_manager
    by_phone = list(inquiries.filter(email="").exclude(phone="").only("guest", "phone", "country"))
    for inquiry in by_phone:
        number = national_number(inquiry.phone, inquiry.country or hotel_country)
        inquiry.guest_key = (number or keyword(inquiry.phone) or keyword(inquiry.guest))[:254]
    inquiries.bulk_update(by_phone, ["guest_key"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("inquiries", "0005_thread_notes_as_events")]
    operations = [migrations.RunPython(renew_keys, migrations.RunPython.noop)]
