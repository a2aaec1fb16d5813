"""Shared by the migrations that take a `form_key` column off a table."""

from typing import Any
from uuid import uuid5


def keep_form_keys(apps: Any, model: str) -> None:
    key_model = apps.get_model("core", "IdempotencyKey")
    made = dict(apps.get_model(model).objects.exclude(form_key=None).values_list("form_key", "pk"))
    # A staff form has left its rows already, and they only lack the record. Other keys had no content.
    known = set(key_model.objects.values_list("key", flat=True))
    rows = [key_model(key=key, record_id=record_id) for key, record_id in made.items()]
    rows += [key_model(key=uuid5(key, "")) for key in made.keys() - known]
    key_model.objects.bulk_create(
        rows, batch_size=1000, update_conflicts=True, unique_fields=["key"], update_fields=["record_id"]
    )
