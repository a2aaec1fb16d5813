"""The standard's versions and actions, and writing and safely reading any of its messages."""

import re

from lxml import etree
from lxml.builder import ElementMaker

from resort_core.card_numbers import typed_text
from resort_core.refusals import Refusal
from resort_core.text import one_line

VERSIONS = ("2024-10", "2022-10", "2020-10", "2018-10")
MAX_BYTES = 10_000_000
VERSION_HEADER = "X-AlpineBits-ClientProtocolVersion"
PING = "OTA_Ping:Handshaking"
READ = "OTA_Read:GuestRequests"
REPORT = "OTA_NotifReport:GuestRequests"
PUSH = "OTA_HotelResNotif:GuestRequests"
CAN_READ = "action_OTA_Read"
CAN_PUSH = "action_OTA_HotelResNotif_GuestRequests"
_CARD = re.compile(r"<(?:\w+:)?PaymentCard\b.*?(?:</(?:\w+:)?PaymentCard>|\Z)", re.DOTALL)

_NAMESPACE = "http://www.opentravel.org/OTA/2003/05"

Element = etree._Element
E = ElementMaker(namespace=_NAMESPACE, nsmap={None: _NAMESPACE})


def serialised(root: Element) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8")


def parse(data: bytes, root_name: str) -> Element:
    """Card details are gone from what this returns. Entities are not expanded, and nothing is fetched."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise Refusal(
            "alpinebits_not_xml", "The message is no well-formed XML, from line {line}.", line=error.lineno
        ) from None
    if etree.QName(root).localname != root_name:
        raise Refusal("alpinebits_other_message", "The message is no {expected}.", expected=root_name)
    etree.strip_elements(root, "{*}PaymentCard", etree.Entity, with_tail=False)
    return root


def readable(data: bytes) -> str:
    """What cannot be parsed, as text without card details."""
    return typed_text(_CARD.sub("", data.decode(errors="replace")), keeps_lines=True)


def errors_in(root: Element) -> str:
    return "; ".join(
        one_line(error.text or "") or f"Error {error.get('Code')}"
        for error in root.iterfind("{*}Errors/{*}Error")
    )
