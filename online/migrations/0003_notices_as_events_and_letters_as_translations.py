from typing import Any

from django.db import migrations, models
from django.db.models import F, Value
from django.db.models.functions import JSONObject


def keep_notices_as_events(apps: Any, schema_editor: Any) -> None:
    notices = apps.get_model("online", "Notice").objects
    notices.update(data=JSONObject(kind=Value("Written"), text=F("text")))


def keep_letters_as_translations(apps: Any, schema_editor: Any) -> None:
    translations = apps.get_model("reservations", "Translation").objects
    for letter in apps.get_model("online", "LetterWording").objects.all():
        for part in ("subject", "body"):
            key = f"letter:{letter.kind}:{part}"
            translations.create(original=key, language=letter.language, text=getattr(letter, part))


class Migration(migrations.Migration):
    dependencies = [("online", "0002_stripe_disputes_and_returning_guests"), ("reservations", "0003_online")]

    operations = [
        migrations.AddField("notice", "data", models.JSONField(default=dict), preserve_default=False),
        migrations.RunPython(keep_notices_as_events),
        migrations.RunPython(keep_letters_as_translations),
    ]
