"""Deleting from the set-up, with regard for the offers that guests hold."""

from django.db.models import Model
from django.utils import timezone

from inquiries.models import Offer
from reservations import lock
from reservations.sales.price_promises import PricePromise
from reservations.setup.deletion import Deletion, Outcome
from resort_core.models import User


def deletion_of(item: Model) -> Deletion:
    offers = Offer.objects.filter(quotation__outcome="", quotation__expires_at__gt=timezone.now())
    offered = []
    for offer in offers:
        offered += [PricePromise.read(room).stay_request for room in offer.rooms]
    return Deletion(item, offered)


def delete_item(item: Model, *, accepted: str | None, user: User | None) -> Outcome:
    """`accepted` is the token of the question that the user was shown."""
    with lock.locked_hotel():
        return deletion_of(item).carry_out(accepted=accepted, user=user)
