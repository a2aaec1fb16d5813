from datetime import timedelta
from typing import Any
from uuid import NAMESPACE_OID, uuid5

from django.db import migrations


def keep_receipts(apps: Any, schema_editor: Any) -> None:
    key_model = apps.get_model("core", "IdempotencyKey")
    rows = []
    for receipt in apps.get_model("api", "Receipt").objects.iterator():
        key = uuid5(NAMESPACE_OID, f"{receipt.user_id}:{receipt.key}")
        expires_at = receipt.made_at + timedelta(days=30)
        rows.append(key_model(key=key, record_id=receipt.record_id, expires_at=expires_at))
        rows.append(key_model(key=uuid5(key, receipt.fingerprint), expires_at=expires_at))
    key_model.objects.bulk_create(rows, batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [("api", "0001_initial"), ("core", "0010_idempotency_keys")]

    operations = [
        migrations.RunPython(keep_receipts, migrations.RunPython.noop),
        migrations.DeleteModel("Receipt"),
    ]
