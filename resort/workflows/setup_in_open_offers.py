"""Deleting from the set-up, with regard for the offers that guests hold."""

from django.db.models import Model

from inquiries.offers.open_offers import open_offers
from reservations import lock
from reservations.sales.price_promises import PricePromise
from reservations.setup.deletion import Deletion, Outcome
from resort_core.models import User


def deletion_of(item: Model) -> Deletion:
    offered = []
    for offer in open_offers():
        offered += [PricePromise.read(room).stay_request for room in offer.rooms]
    return Deletion(item, offered)


def delete_item(item: Model, *, accepted: str | None, user: User | None) -> Outcome:
    """`accepted` is the token of the question that the user was shown."""
    with lock.locked_hotel():
        return deletion_of(item).carry_out(accepted=accepted, user=user)
