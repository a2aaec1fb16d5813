"""Resort's own notes on payments become causes, and an invoice gets its buyer as data beside its content."""

from functools import cache
from typing import Any

from babel import Locale
from django.db import migrations, models

CAUSES = [
    ("changed_online", "Changed online"),
    ("cancelled_online", "Cancelled online"),
    ("paid_too_late", "Paid after the hold had ended"),
    ("refunded_at_stripe", "Refunded at Stripe"),
    ("refund_failed", "Refund failed"),
    ("disputed", "Disputed by the cardholder"),
    ("dispute_won", "Dispute won"),
]
# As release 0.1.0 printed them.
TAX_LABELS = {"en": "Tax number ", "de": "Steuernummer ", "it": "P. IVA / C.F. "}
LOCALES = {"en": "en_GB", "de": "de_DE", "it": "it_IT"}
NOT_COUNTRIES = ("EU", "EZ", "QO", "UN", "XA", "XB", "ZZ")


def notes_as_causes(apps: Any, schema_editor: Any) -> None:
    by_resort = apps.get_model("billing", "Payment").objects.filter(method="online", user=None)
    for cause, note in CAUSES:
        by_resort.filter(note=note).update(cause=cause, note="")


@cache
def country_codes(language: str) -> dict[str, str]:
    names: Any = Locale.parse(LOCALES[language]).territories
    return {names[code]: code for code in names if code.isalpha() and code not in NOT_COUNTRIES}


def buyer_printed_in(content: dict[str, Any]) -> dict[str, str]:
    language = content["language"]
    name, *lines = content["buyer"]
    buyer = {"name": name, "country": "", "tax_number": "", "language": language}
    if lines and lines[-1].startswith(TAX_LABELS[language]):
        buyer["tax_number"] = lines.pop().removeprefix(TAX_LABELS[language])
    if lines and lines[-1] in country_codes(language):
        buyer["country"] = country_codes(language)[lines.pop()]
    return buyer | {"address": "\n".join(lines)}


def read_buyers(apps: Any, schema_editor: Any) -> None:
    invoices = apps.get_model("billing", "Invoice").objects
    printed = invoices.filter(credits=None).values_list("pk", "content").iterator()
    buyers = {pk: buyer_printed_in(content) for pk, content in printed}
    for pk, buyer in buyers.items():
        invoices.filter(pk=pk).update(addressed_to=buyer)


class Migration(migrations.Migration):
    dependencies = [("billing", "0006_company_accounts")]

    operations = [
        migrations.AddField(
            "payment", "cause", models.CharField(blank=True, choices=CAUSES, default="", max_length=20)
        ),
        migrations.AddField("invoice", "addressed_to", models.JSONField(null=True)),
        migrations.RunPython(notes_as_causes),
        migrations.RunPython(read_buyers),
    ]
