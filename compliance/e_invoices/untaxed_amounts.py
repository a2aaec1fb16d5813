"""How Italy's amounts without VAT are declared, and the stamp duty on them."""

from compliance.e_invoices.formats.fatturapa import Treatment
from compliance.e_invoices.formats.net_lines import Untaxed
from compliance.models.e_invoices import FatturaPaSettings

# It is the law's formula, so it is Italian on an invoice in any language.
STAMP_DUTY_NOTE = "Imposta di bollo di 2,00 EUR assolta in modo virtuale (DM 17 giugno 2014)."


def current_treatment() -> Treatment:
    settings = FatturaPaSettings.current()
    natures = {
        Untaxed.CITY_TAX: settings.city_tax_nature,
        Untaxed.DAMAGES: settings.damages_nature,
        Untaxed.OTHER: settings.other_nature,
    }
    stamped = set(Untaxed) if settings.declares_stamp_duty else set()
    if not settings.city_tax_counts_for_stamp_duty:
        stamped.discard(Untaxed.CITY_TAX)
    return Treatment(natures, stamped)
