"""Checking the numbers and codes of a party. Each check returns its number as it is stored and printed."""

import re
from collections.abc import Callable
from contextlib import suppress

from stdnum import vatin
from stdnum.at import tin
from stdnum.ch import uid
from stdnum.de import leitweg, stnr
from stdnum.exceptions import InvalidChecksum, ValidationError
from stdnum.it import codicefiscale
from stdnum.util import get_cc_module

from resort_core.countries import country_names
from resort_core.refusals import Refusal

# The prefixes of VAT numbers that are not their country's code.
_COUNTRY_OF = {"EL": "GR", "XI": "GB"}
_LABEL = re.compile(r"\A(?:P(?:ARTITA|\.)? ?IVA|UID(?:-NR)?|UST\.?-?ID(?:-?NR)?|VAT)\b[.: ]*", re.IGNORECASE)
_TAX_CODES: dict[str, Callable[[str], str]] = {
    "IT": codicefiscale.validate,
    "DE": stnr.validate,
    "AT": tin.validate,
}


def compact(number: str) -> str:
    return re.sub(r"[\s./-]", "", number).upper()


def vat_number(typed: str, country: str) -> str:
    """With its prefix. One of a country whose numbers python-stdnum does not know stays as typed."""
    number = compact(_LABEL.sub("", typed))
    named = _COUNTRY_OF.get(number[:2], number[:2])
    # A French or a Spanish number may itself begin with letters.
    for candidate in (number, country + number):
        with suppress(ValidationError):
            return _valid_vat_number(candidate)
    has_prefix = named in country_names() and re.search("[0-9]", number[2:4])
    issuer = named if has_prefix else country
    if not issuer:
        raise Refusal(
            "vat_number_needs_country", "Choose the country, or begin the number with its two letters."
        )
    if get_cc_module(issuer, "vat") is None:
        return typed
    raise Refusal(
        "vat_number_not_valid",
        "This is no valid VAT number of {country}. Look for a mistyped or missing digit.",
        country=country_names()[issuer],
    )


def _valid_vat_number(number: str) -> str:
    # The Swiss often leave out the MWST at its end.
    if uid.is_valid(number):
        return number
    valid = vatin.validate(number)
    return re.sub(r"\AGR", "EL", valid)


def tax_code(typed: str, country: str) -> str:
    """Italy's codice fiscale, or a Steuernummer, which keeps its slashes."""
    if country not in _TAX_CODES and not codicefiscale.is_valid(compact(typed)):
        return typed
    issuer = country if country in _TAX_CODES else "IT"
    try:
        code = _TAX_CODES[issuer](compact(typed))
    except ValidationError:
        raise Refusal(
            "tax_code_not_valid",
            "This is no valid tax code of {country}. Look for a mistyped or missing character.",
            country=country_names()[issuer],
            field="tax_code",
        ) from None
    return code if issuer == "IT" else typed


def recipient_code(typed: str, country: str) -> str:
    code = compact(typed)
    if not re.fullmatch("[A-Z0-9]{6,7}", code):
        raise Refusal("recipient_code_not_valid", "It has 7 letters or digits, or 6 for a public body.")
    return code


def reference(typed: str, country: str) -> str:
    """Any text, unless it is laid out as a German public body's Leitweg-ID."""
    if country != "DE":
        return typed
    try:
        return leitweg.validate(typed.replace(" ", ""))
    except InvalidChecksum:
        # With only two parts it is more likely an order number.
        if typed.count("-") < 2:
            return typed
        raise Refusal(
            "leitweg_id_not_valid",
            "The check digits of this Leitweg-ID are wrong. "
            "If it is none, put a word such as “Order” before it.",
        ) from None
    except ValidationError:
        return typed


# By the name of the field.
CHECKS: dict[str, Callable[[str, str], str]] = {
    "vat_number": vat_number,
    "tax_code": tax_code,
    "recipient_code": recipient_code,
    "reference": reference,
}


def told_apart(tax_number: str, country: str) -> tuple[str, str]:
    """A freely typed tax number as a VAT number or as a tax code. Both are empty if it is neither."""
    # Italy gives such a code to an association or a public body, and it would pass for a VAT number.
    is_of_association = country == "IT" and re.fullmatch("[89][0-9]{10}", compact(tax_number))
    if tax_number and not is_of_association:
        with suppress(Refusal):
            return vat_number(tax_number, country), ""
    if country in _TAX_CODES:
        with suppress(Refusal):
            return "", tax_code(tax_number, country)
    return "", ""


def sorted_numbers(tax_number: str, code: str, country: str) -> dict[str, str]:
    """The two stored numbers, each under what it is. What cannot be told stays the `tax_number`."""
    vat, found_code = told_apart(tax_number, country)
    is_placed = vat or (found_code and code in (found_code, ""))
    return {"vat_number": vat, "tax_code": code or found_code, "tax_number": "" if is_placed else tax_number}
