"""The messages that Resort writes: the handshake, asking for requests, and receipts for them."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from lxml import etree
from lxml.builder import ElementMaker

from resort_channels.alpinebits.protocol import CAN_PUSH, CAN_READ, VERSIONS, Element
from resort_core.refusals import Refusal

_NAMESPACE = "http://www.opentravel.org/OTA/2003/05"
# Before this version, the answer to a push can hold no errors.
_FIRST_WITH_ERRORS = "2022-10"
_E = ElementMaker(namespace=_NAMESPACE, nsmap={None: _NAMESPACE})


class Receipt(NamedTuple):
    """For one item. With a `refusal` it is declined; otherwise acknowledged."""

    id: str
    is_cancellation: bool = False
    refusal: str = ""


def ping() -> bytes:
    offered = [
        {"version": version, "actions": [{"action": "action_OTA_Ping"}, {"action": CAN_READ}]}
        for version in VERSIONS
    ]
    return _xml(_E.OTA_PingRQ(_E.EchoData(json.dumps({"versions": offered})), Version="8.000"))


def ping_answer(root: Element) -> bytes:
    echo = root.findtext("{*}EchoData") or "{}"
    ours = ("action_OTA_Ping", CAN_PUSH)
    common = []
    for version, actions in _abilities(echo).items():
        shared = [{"action": action} for action in ours if action in actions]
        common.append({"version": version, "actions": shared})
    agreed = _E.Warning(json.dumps({"versions": common}), Type="11", Status="ALPINEBITS_HANDSHAKE")
    return _xml(_E.OTA_PingRS(_E.Success(), _E.Warnings(agreed), _E.EchoData(echo), Version="8.000"))


def agreed_version(root: Element) -> str:
    """The newest in which the portal hands over requests. Empty if there is none."""
    said = root.findtext("{*}Warnings/{*}Warning[@Type='11']") or ""
    versions = (version for version, actions in _abilities(said).items() if CAN_READ in actions)
    return max(versions, default="")


def _abilities(text: str) -> dict[str, list[str]]:
    """The other side's actions in each version that both speak. Nothing if its JSON has any other shape."""
    abilities = {}
    try:
        for entry in json.loads(text)["versions"]:
            if entry["version"] in VERSIONS:
                abilities[entry["version"]] = [action["action"] for action in entry.get("actions", ())]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return {}
    return abilities


def read_request(hotel_code: str) -> bytes:
    return _xml(_E.OTA_ReadRQ(_E.ReadRequests(_E.HotelReadRequest(HotelCode=hotel_code)), Version="1.001"))


def report(receipts: Sequence[Receipt]) -> bytes:
    details = [_E.NotifDetails(_E.HotelNotifReport(taken)) for taken in _acknowledged(receipts)]
    return _xml(_E.OTA_NotifReportRQ(_E.Success(), *_refused(receipts), *details, Version="1.000"))


def push_answer(receipts: Sequence[Receipt], version: str) -> bytes:
    if all(receipt.refusal for receipt in receipts):
        # The schema allows no success without something acknowledged.
        cause = receipts[0].refusal if receipts else "There is no item with a UniqueID"
        if version < _FIRST_WITH_ERRORS:
            raise Refusal("alpinebits_nothing_taken", "{cause}", cause=cause)
        return _xml(
            _E.OTA_HotelResNotifRS(_E.Errors(_E.Error(cause, Type="13", Code="450")), Version="1.000")
        )
    return _xml(
        _E.OTA_HotelResNotifRS(_E.Success(), *_refused(receipts), *_acknowledged(receipts), Version="1.000")
    )


def _acknowledged(receipts: Sequence[Receipt]) -> list[Element]:
    items = []
    for receipt in receipts:
        if not receipt.refusal:
            unique_id = _E.UniqueID(Type="15" if receipt.is_cancellation else "14", ID=receipt.id)
            items.append(_E.HotelReservation(unique_id))
    return [_E.HotelReservations(*items)] if items else []


def _refused(receipts: Sequence[Receipt]) -> list[Element]:
    refused = [receipt for receipt in receipts if receipt.refusal]
    warnings = [_E.Warning(each.refusal, Type="3", Code="450", RecordID=each.id) for each in refused]
    return [_E.Warnings(*warnings)] if warnings else []


def _xml(root: Element) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8")
