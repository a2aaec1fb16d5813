"""The namespaces of CII, and its dates."""

from datetime import date

from compliance.e_invoices.formats.elements import Element, Part, element

_STANDARD = "urn:un:unece:uncefact:data:standard"
NAMESPACES = {
    "rsm": f"{_STANDARD}:CrossIndustryInvoice:100",
    "ram": f"{_STANDARD}:ReusableAggregateBusinessInformationEntity:100",
    "qdt": f"{_STANDARD}:QualifiedDataType:100",
    "udt": f"{_STANDARD}:UnqualifiedDataType:100",
}


def rsm(name: str, *parts: Part) -> Element | None:
    return element(f"{{{NAMESPACES['rsm']}}}{name}", *parts)


def ram(name: str, *parts: Part, **attributes: str) -> Element | None:
    return element(f"{{{NAMESPACES['ram']}}}{name}", *parts, **attributes)


def day(when: date, prefix: str = "udt") -> Element | None:
    return element(f"{{{NAMESPACES[prefix]}}}DateTimeString", f"{when:%Y%m%d}", format="102")
