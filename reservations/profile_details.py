"""Checking the details for invoices that a program sends for a guest's profile."""

from collections.abc import Mapping
from typing import Any

from reservations.invoice_details.person_name import check_surname
from reservations.invoice_details.postal_address import PARTS, checked_address, split_address
from reservations.invoice_details.tax_numbers import tax_code
from reservations.models import Guest
from resort_core.refusals import Refusal


def checked_details(guest: Guest, sent: Mapping[str, Any]) -> dict[str, Any]:
    """By the profile's columns. What comes back as it was read is no change, and is not checked."""
    values = {name: value for name, value in sent.items() if name not in PARTS}
    country = values.get("country", guest.country)
    stored = split_address(guest.address, guest.country)
    parts = {name: sent[name] for name in PARTS if name in sent and sent[name] != getattr(stored, name)}
    if parts:
        address = checked_address(stored._replace(**parts, country=country or stored.country))
        text = values.get("address", guest.address)
        if text != guest.address and split_address(text, address.country) != address:
            raise Refusal("address_sent_twice", "Change either the address or its parts.", field="address")
        values |= {"address": address.text, "country": address.country}
    if values.get("tax_code", "") not in ("", guest.tax_code):
        values["tax_code"] = tax_code(values["tax_code"], country)
    if values.get("surname", guest.surname) != guest.surname:
        check_surname(values.get("name", guest.name), values["surname"])
    return values
