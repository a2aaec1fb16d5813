"""What the night audit writes down, so that a closed day's reports never change."""

from billing.reports.commission import record_commissions
from billing.reports.history import record_past_setup
from billing.reports.statistics import record_statistics
from reservations.catalogue import catalogue_of
from resort.core.models import Property


def record_day(house: Property) -> None:
    """Once for each business date, after its last line is posted."""
    record_statistics(house)
    record_commissions(house)
    record_past_setup(house)


def open_rooms(house: Property) -> list[tuple[int, int]]:
    """Tonight's supply, by room type."""
    catalogue = catalogue_of(house)
    return [
        (type_id, 0 if catalogue.closure(type_id, house.business_date) else rooms)
        for type_id, rooms in catalogue.sizes.items()
    ]
