"""The standard's samples of what portals hand over, and messages that are made from them."""

import re

from django.apps import apps
from lxml import etree

from tests.support.files import day, public_format

CARD = "4444333322221111"


def sample(ending):
    [path] = public_format("alpinebits").glob(f"*{ending}.xml")
    return path.read_bytes()


def valid(message, version="2024-10"):
    root = etree.fromstring(message)
    etree.XMLSchema(file=str(public_format(f"alpinebits/alpinebits-{version}.xsd"))).assertValid(root)
    return root


def receipts(root):
    return [(unique.get("Type"), unique.get("ID")) for unique in root.iter("{*}UniqueID")]


def everything_stored():
    return str([list(model._base_manager.values_list()) for model in apps.get_models()])


def room_stay(start, end, *guests, group=""):
    counts = "".join(f"<GuestCount {guest}/>" for guest in guests)
    party = f"<GuestCounts>{counts}</GuestCounts>" if guests else ""
    named = f' RoomStayGroupID="{group}"' if group else ""
    return f'<RoomStay{named}>{party}<TimeSpan Start="{day(start)}" End="{day(end)}"/></RoomStay>'


def pushed(*stays, status="Requested"):
    rooms = f"<RoomStays>{''.join(stays)}</RoomStays>".encode()
    message = re.sub(rb"(?s)<RoomStays>.*</RoomStays>", rooms, sample("HotelResNotifRQ"))
    return message.replace(b'ResStatus="Reserved"', f'ResStatus="{status}"'.encode())


def booked_room(
    start, end, *, code="DBL", total=450, rates="", commission='<Commission Percent="10"/>', more=""
):
    """For two adults."""
    if rates:
        rate = f'<RoomRate RoomTypeCode="{code}" RatePlanCode="BAR"><Rates>{rates}</Rates></RoomRate>'
        rates = f"<RoomRates>{rate}</RoomRates>"
    price = f'<Total AmountAfterTax="{total}" CurrencyCode="EUR"/>' if total else ""
    return f"""<RoomStay><RoomTypes><RoomType RoomTypeCode="{code}"/></RoomTypes>
    <RatePlans><RatePlan RatePlanCode="BAR">{commission}</RatePlan></RatePlans>{rates}
    <GuestCounts><GuestCount Count="2"/></GuestCounts>
    <TimeSpan Start="{day(start)}" End="{day(end)}"/>{price}{more}</RoomStay>"""


def booking(*rooms, status="Reserved", changed_at=""):
    stamp = f'LastModifyDateTime="{changed_at}" ResStatus' if changed_at else "ResStatus"
    return pushed(*rooms, status=status).replace(b"ResStatus", stamp.encode())
