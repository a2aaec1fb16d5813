"""Whom an invoice is addressed to, and in which language."""

from typing import Any, NamedTuple

from django.utils.translation import pgettext

from billing.invoices.document import lines_in
from billing.invoices.party import InvoiceParty, labelled, number_lines, party_at
from billing.models import BillingSettings, Folio, Invoice
from reservations.guest_matching import is_same_but_for_middle_names
from reservations.invoice_details import has_e_invoices
from reservations.invoice_details.person_name import split_name
from reservations.invoice_details.postal_address import Address, split_address
from reservations.invoice_details.tax_numbers import sorted_numbers
from reservations.models import Company, Guest, Occupant
from resort_core import guest_formats
from resort_core.duties import Duty
from resort_core.models import Property

MAX_NAME = 200
_AS_IN_PARTY = ("name", "given_names", "surname", "tax_code", "email", "recipient_code", "pec", "reference")


class Buyer(NamedTuple):
    name: str
    address: str = ""
    country: str = ""
    # Free text. Where there are e-invoices, only one that is neither a VAT number nor a tax code.
    tax_number: str = ""
    language: str = "en"
    # The rest is as in `InvoiceParty`, and only where there are e-invoices.
    given_names: str = ""
    surname: str = ""
    vat_number: str = ""
    tax_code: str = ""
    email: str = ""
    recipient_code: str = ""
    pec: str = ""
    reference: str = ""

    @classmethod
    def of(cls, folio: Folio, settings: BillingSettings) -> "Buyer":
        """Whom the folio's next invoice is addressed to."""
        replaced = replaced_invoice(folio)
        return cls.again(replaced) if replaced else cls.in_profile(folio, settings)

    @classmethod
    def on_invoice(cls, invoice: Invoice) -> "Buyer":
        fields: Any = invoice.addressed_to
        return cls(**fields)

    @classmethod
    def again(cls, invoice: Invoice) -> "Buyer":
        """For that invoice's credit note, or the invoice that replaces it."""
        stored: Any = invoice.addressed_to
        buyer = cls.on_invoice(invoice)
        folio = invoice.folio
        # A recipient that was stored without these details does not say whether it is a person.
        if "surname" not in stored and not (buyer.tax_number or folio.company_id or folio.block_id):
            given_names, surname = split_name(buyer.name)
            return buyer._replace(given_names=given_names, surname=surname)
        return buyer

    @classmethod
    def in_profile(cls, folio: Folio, settings: BillingSettings) -> "Buyer":
        payer = folio.payer
        if payer is None:
            return cls(folio.block.name if folio.block else "", language=settings.language)
        language = payer.language or settings.language
        # English serves a guest whose own language is known, and is none of ours.
        if language not in guest_formats.LANGUAGES:
            language = "en"
        tax_number = payer.tax_number if isinstance(payer, Company) else ""
        buyer = cls(payer.name, payer.address, payer.country, tax_number, language)
        hotel = Property.current()
        if not has_e_invoices(hotel):
            return buyer
        buyer = buyer._as_company(payer) if isinstance(payer, Company) else buyer._as_guest(payer, folio)
        country = split_address(buyer.address, buyer.country).country
        buyer = buyer._replace(country=country, tax_code=payer.tax_code, pec=payer.pec).with_sorted_numbers()
        if hotel.has(Duty.FATTURAPA) and country in ("IT", ""):
            return buyer
        return buyer._replace(recipient_code="", pec="")

    @classmethod
    def of_party(cls, party: InvoiceParty) -> "Buyer":
        address = Address(party.street, party.postcode, party.town, party.province)
        details = {name: getattr(party, name) for name in _AS_IN_PARTY}
        return cls(address=address.text, country=party.country, vat_number=party.vat_number, **details)

    def _as_company(self, company: Company) -> "Buyer":
        return self._replace(
            email=company.email, recipient_code=company.recipient_code, reference=company.reference
        )

    def _as_guest(self, guest: Guest, folio: Folio) -> "Buyer":
        """What the profile does not say comes from the guest's registration."""
        buyer = self
        occupant = _occupant_who_is(guest, folio)
        given_names, surname = split_name(guest.name, guest.surname)
        if occupant and occupant.given_names and occupant.surname and not guest.surname:
            given_names = occupant.given_names
            surname = occupant.surname
        if occupant and not guest.address:
            address = Address(occupant.street, occupant.postcode, occupant.town).text
            # A town on its own would be read back as the street.
            if not occupant.street and split_address(address, occupant.country).street:
                address = ""
            # The country goes with the address. Without one, the profile's stands.
            country = (occupant.country or guest.country) if address else (guest.country or occupant.country)
            buyer = buyer._replace(address=address, country=country)
        return buyer.named(given_names, surname)

    def named(self, given_names: str, surname: str) -> "Buyer":
        """As a private person."""
        name = f"{given_names} {surname}".strip()[:MAX_NAME]
        return self._replace(name=name, given_names=given_names, surname=surname)

    def with_sorted_numbers(self) -> "Buyer":
        """With the free tax number as the VAT number or the tax code, if it is one."""
        if self.vat_number:
            return self
        return self._replace(**sorted_numbers(self.tax_number, self.tax_code, self.country))

    def party(self) -> InvoiceParty:
        buyer = self.with_sorted_numbers()
        details = {name: getattr(buyer, name) for name in _AS_IN_PARTY}
        return party_at(split_address(self.address, self.country), vat_number=buyer.vat_number, **details)

    def printed_lines(self) -> list[str]:
        """In the active language."""
        return lines_in(
            self.name,
            self.address,
            guest_formats.country(self.country),
            *number_lines(vat_number=self.vat_number, tax_code=self.tax_code, tax_number=self.tax_number),
            labelled(pgettext("invoice", "Recipient code"), self.recipient_code),
            labelled("PEC", self.pec),
            labelled(pgettext("invoice", "Your reference:"), self.reference),
        )


def _occupant_who_is(guest: Guest, folio: Folio) -> Occupant | None:
    """On this reservation if they are, and otherwise on their latest."""
    for occupant in Occupant.objects.filter(stay__reservation=folio.reservation_id or 0):
        is_namesake = not occupant.guest_id and is_same_but_for_middle_names(occupant.name, guest.name)
        if occupant.guest_id == guest.pk or is_namesake:
            return occupant
    return Occupant.objects.filter(guest=guest).order_by("stay__arrival", "id").last()


def replaced_invoice(folio: Folio) -> Invoice | None:
    """What the folio's last document credits, if anything. An erased guest's address is not used again.

    Nor is a deposit's, which is often invoiced before the guest has given one.
    """
    last = folio.invoices.filter(is_advance=False).last()
    return last.credits if last and not folio.is_anonymous else None
