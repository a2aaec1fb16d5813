"""A fee is taken back when its cause is gone: the stay is reinstated, or has the night after all."""

from billing.models import Item, Posting
from reservations.models import Stay

# Marks the cancellation fee for a night that was dropped from a stay that goes ahead.
DROPPED = 1
FEE_ITEMS = (Item.CANCELLATION, Item.NO_SHOW, Item.EARLY_DEPARTURE)


def fee_stands(fee: Posting, stay: Stay) -> bool:
    """`post_stays` takes back each fee that does not."""
    if (fee.item, fee.extra) == (Item.CANCELLATION, DROPPED):
        return not stay.arrival <= fee.date < stay.departure
    if fee.item == Item.EARLY_DEPARTURE:
        has_arrived = stay.status in (Stay.Status.IN_HOUSE, Stay.Status.STAYED)
        return has_arrived and fee.date >= stay.departure
    return stay.status in Stay.RELEASED
