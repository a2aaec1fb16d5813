"""What the night audit writes down, so that a closed day's reports never change."""

from billing.reports.commission import record_commissions
from billing.reports.past_setup import record_past_setup
from billing.reports.statistics import record_statistics
from reservations.catalogue import catalogue_of
from resort_core.models import Property


def record_day(hotel: Property) -> None:
    """Once for each business date, after its last line is posted."""
    record_statistics(hotel)
    record_commissions(hotel)
    record_past_setup(hotel)


def open_rooms(hotel: Property) -> list[tuple[int, int]]:
    """Tonight's supply, by room type."""
    catalogue = catalogue_of(hotel)
    return [
        (type_id, 0 if catalogue.closure(type_id, hotel.business_date) else rooms)
        for type_id, rooms in catalogue.sizes.items()
    ]
