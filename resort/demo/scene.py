"""What a demo starts from, before anything is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from forecasting.methods.hotel_facts import Searches
from inquiries.import_columns import InquiryRow
from reservations.imports.stay_row import StayRow
from reservations.inventory.rooms import TypeAndRooms
from resort.demo.seasons import PriceList
from resort_core.models import Property


@dataclass(frozen=True)
class Scene:
    """A property on its business date, with nothing in it that happened later."""

    hotel: Property
    label: str
    rooms: list[TypeAndRooms]
    stays: list[StayRow]
    inquiries: list[InquiryRow]
    prices: PriceList
    # By room type's code: its description and occupancy.
    details: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    # Those of the days before today.
    searches: list[Searches] = field(default_factory=list)
    is_simulated: bool = False
    # A history moves by whole weeks, which can leave its day up to three days off the calendar.
    days_off_calendar: int = 0
