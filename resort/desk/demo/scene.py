from collections.abc import Mapping
from dataclasses import dataclass, field

from inquiries.layout import InquiryRow
from reservations.importing.rows import StayRow
from reservations.rooms import TypeAndRooms
from resort.core.models import Property
from resort.desk.demo.tariff import PriceList


@dataclass(frozen=True)
class Scene:
    """A property on its business date, with nothing in it that happened later."""

    house: Property
    label: str
    rooms: list[TypeAndRooms]
    stays: list[StayRow]
    inquiries: list[InquiryRow]
    prices: PriceList
    # By room type's code: its description and occupancy.
    details: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    is_simulated: bool = False
