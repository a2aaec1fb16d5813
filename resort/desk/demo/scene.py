from dataclasses import dataclass

from inquiries.layout import InquiryRow
from reservations.importing.rows import StayRow
from reservations.rooms import TypeAndRooms
from resort.core.models import Property


@dataclass(frozen=True)
class Scene:
    """A property on its business date, with nothing in it that happened later."""

    house: Property
    label: str
    rooms: list[TypeAndRooms]
    stays: list[StayRow]
    inquiries: list[InquiryRow]
