"""Which legal duties and accountants' tools a property has. They follow from its country."""

from django.db import models


class Duty(models.TextChoices):
    POLICE_FILE = "police_file", "The police's Alloggiati Web file"
    REGISTRATION_FORM = "registration_form", "Registration forms"
    GUEST_STATISTICS = "guest_statistics", "Guest statistics"
    ROSS1000 = "ross1000", "The statistics as a ROSS1000 file"
    CITY_TAX = "city_tax", "The city tax return"
    FATTURAPA = "fatturapa", "FatturaPA e-invoices"
    FACTUR_X = "factur_x", "Factur-X, ZUGFeRD and XRechnung e-invoices"
    ADVANCES = "advances", "Invoices and receipts for deposits"
    ACCOUNTANT = "accountant", "Account numbers, charge categories and the month-end bundle"
    DATEV = "datev", "The DATEV batch"
    BANK = "bank", "Bank statements and payment QR codes"


_IN_ALL_THREE = (Duty.GUEST_STATISTICS, Duty.CITY_TAX, Duty.ADVANCES, Duty.ACCOUNTANT, Duty.BANK)
_BY_COUNTRY = {
    "IT": {Duty.POLICE_FILE, Duty.ROSS1000, Duty.FATTURAPA, *_IN_ALL_THREE},
    "AT": {Duty.REGISTRATION_FORM, Duty.FACTUR_X, Duty.DATEV, *_IN_ALL_THREE},
    "DE": {Duty.REGISTRATION_FORM, Duty.FACTUR_X, Duty.DATEV, *_IN_ALL_THREE},
}


def duties_in(country: str) -> list[Duty]:
    return [duty for duty in Duty if duty in _BY_COUNTRY.get(country, ())]
