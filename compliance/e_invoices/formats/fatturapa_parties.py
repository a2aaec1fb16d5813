"""The header of a FatturaPA: who sends it, who sells and who buys. Its texts are in Latin-1 at most."""

from stdnum.it import codicefiscale

from billing.invoices.party import InvoiceParty
from compliance.e_invoices.formats.elements import Element, element, two_places
from resort_core.text import spelt_within, xml_text

_NO_RECIPIENT_CODE = "0000000"
_ABROAD = "XXXXXXX"
_ORDINARY_REGIME = "RF01"
# What is customary where a foreigner has no VAT number, and for any postcode abroad.
_NO_VAT_NUMBER = "99999999999"
_NO_POSTCODE = "00000"
_PUBLIC_BODY_CODE_LENGTH = 6


def latin(tag: str, text: str, most: int) -> Element | None:
    """Other letters are spelt in Latin ones, and what is too long is cut off."""
    spelt = spelt_within(xml_text(text), lambda letter: ord(letter) < 256, unspelt="?")
    return element(tag, spelt[:most])


def italian_tax_code(party: InvoiceParty) -> str:
    """Any other means nothing to the exchange system."""
    return codicefiscale.compact(party.tax_code) if codicefiscale.is_valid(party.tax_code) else ""


def sender_code(seller: InvoiceParty) -> str:
    """A sole trader's tax code is not their VAT number."""
    return italian_tax_code(seller) or seller.vat_number.removeprefix("IT")


def transmission_format(buyer: InvoiceParty) -> str:
    return "FPA12" if len(buyer.recipient_code) == _PUBLIC_BODY_CODE_LENGTH else "FPR12"


def header(seller: InvoiceParty, buyer: InvoiceParty, serial: str) -> Element | None:
    return element(
        "FatturaElettronicaHeader",
        _transmission(seller, buyer, serial),
        element(
            "CedentePrestatore",
            element(
                "DatiAnagrafici",
                _vat_number(seller),
                element("CodiceFiscale", italian_tax_code(seller)),
                _name(seller),
                element("RegimeFiscale", seller.tax_regime or _ORDINARY_REGIME),
            ),
            _address(seller),
            _register_entry(seller),
        ),
        element(
            "CessionarioCommittente",
            element(
                "DatiAnagrafici",
                _vat_number(buyer),
                element("CodiceFiscale", italian_tax_code(buyer)),
                _name(buyer),
            ),
            _address(buyer),
        ),
    )


def _transmission(seller: InvoiceParty, buyer: InvoiceParty, serial: str) -> Element | None:
    is_known_in_italy = buyer.vat_number.startswith("IT") if buyer.vat_number else buyer.country == "IT"
    code = buyer.recipient_code or (_NO_RECIPIENT_CODE if is_known_in_italy else _ABROAD)
    return element(
        "DatiTrasmissione",
        _tax_id("IdTrasmittente", "IT", sender_code(seller)),
        element("ProgressivoInvio", serial),
        element("FormatoTrasmissione", transmission_format(buyer)),
        element("CodiceDestinatario", code),
        element("PECDestinatario", buyer.pec if code == _NO_RECIPIENT_CODE else ""),
    )


def _vat_number(party: InvoiceParty) -> Element | None:
    if party.vat_number:
        prefix = party.vat_number[:2]
        # Greece's prefix is not its country code.
        return _tax_id("IdFiscaleIVA", "GR" if prefix == "EL" else prefix, party.vat_number[2:])
    return None if party.country == "IT" else _tax_id("IdFiscaleIVA", party.country, _NO_VAT_NUMBER)


def _tax_id(tag: str, country: str, code: str) -> Element | None:
    return element(tag, element("IdPaese", country), element("IdCodice", code))


def _name(party: InvoiceParty) -> Element | None:
    if party.given_names and party.surname:
        return element(
            "Anagrafica", latin("Nome", party.given_names, 60), latin("Cognome", party.surname, 60)
        )
    return element("Anagrafica", latin("Denominazione", party.name, 80))


def _address(party: InvoiceParty) -> Element | None:
    is_in_italy = party.country == "IT"
    return element(
        "Sede",
        latin("Indirizzo", party.street, 60),
        element("CAP", party.postcode if is_in_italy else _NO_POSTCODE),
        latin("Comune", party.town if is_in_italy else f"{party.postcode} {party.town}", 60),
        element("Provincia", party.province if is_in_italy else ""),
        element("Nazione", party.country),
    )


def _register_entry(seller: InvoiceParty) -> Element | None:
    if not seller.rea_number:
        return None
    return element(
        "IscrizioneREA",
        element("Ufficio", seller.rea_office),
        element("NumeroREA", seller.rea_number),
        element("CapitaleSociale", two_places(seller.share_capital) if seller.share_capital else ""),
        element("SocioUnico", seller.shareholders),
        element("StatoLiquidazione", "LS" if seller.is_in_liquidation else "LN"),
    )
