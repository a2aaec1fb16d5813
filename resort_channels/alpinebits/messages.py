"""The messages that Resort writes: the handshake, asking for requests, and receipts for them."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from resort_channels.alpinebits.handshake import abilities, offer
from resort_channels.alpinebits.protocol import CAN_PUSH, E, Element, serialised
from resort_core.refusals import Refusal

# Before this version, the answer to a push can hold no errors.
_FIRST_WITH_ERRORS = "2022-10"


class Receipt(NamedTuple):
    """For one item. With a `refusal` it is declined; otherwise acknowledged."""

    id: str
    is_cancellation: bool = False
    refusal: str = ""


def ping() -> bytes:
    return serialised(E.OTA_PingRQ(E.EchoData(offer()), Version="8.000"))


def ping_answer(root: Element) -> bytes:
    echo = root.findtext("{*}EchoData") or "{}"
    ours = ("action_OTA_Ping", CAN_PUSH)
    common = []
    for version, actions in abilities(echo).items():
        shared = [{"action": action} for action in ours if action in actions]
        common.append({"version": version, "actions": shared})
    agreed = E.Warning(json.dumps({"versions": common}), Type="11", Status="ALPINEBITS_HANDSHAKE")
    return serialised(E.OTA_PingRS(E.Success(), E.Warnings(agreed), E.EchoData(echo), Version="8.000"))


def read_request(hotel_code: str) -> bytes:
    return serialised(E.OTA_ReadRQ(E.ReadRequests(E.HotelReadRequest(HotelCode=hotel_code)), Version="1.001"))


def report(receipts: Sequence[Receipt]) -> bytes:
    details = [E.NotifDetails(E.HotelNotifReport(taken)) for taken in _acknowledged(receipts)]
    return serialised(E.OTA_NotifReportRQ(E.Success(), *_refused(receipts), *details, Version="1.000"))


def push_answer(receipts: Sequence[Receipt], version: str) -> bytes:
    if all(receipt.refusal for receipt in receipts):
        # The schema allows no success without something acknowledged.
        cause = receipts[0].refusal if receipts else "There is no item with a UniqueID"
        if version < _FIRST_WITH_ERRORS:
            raise Refusal("alpinebits_nothing_taken", "{cause}", cause=cause)
        return serialised(
            E.OTA_HotelResNotifRS(E.Errors(E.Error(cause, Type="13", Code="450")), Version="1.000")
        )
    return serialised(
        E.OTA_HotelResNotifRS(E.Success(), *_refused(receipts), *_acknowledged(receipts), Version="1.000")
    )


def _acknowledged(receipts: Sequence[Receipt]) -> list[Element]:
    items = []
    for receipt in receipts:
        if not receipt.refusal:
            unique_id = E.UniqueID(Type="15" if receipt.is_cancellation else "14", ID=receipt.id)
            items.append(E.HotelReservation(unique_id))
    return [E.HotelReservations(*items)] if items else []


def _refused(receipts: Sequence[Receipt]) -> list[Element]:
    refused = [receipt for receipt in receipts if receipt.refusal]
    warnings = [E.Warning(each.refusal, Type="3", Code="450", RecordID=each.id) for each in refused]
    return [E.Warnings(*warnings)] if warnings else []
