"""Deleting from the set-up, with regard for the offers that guests hold."""

from django.db.models import Model
from django.utils import timezone

from inquiries.models import Offer
from reservations import locking
from reservations.selling.promises import thaw
from reservations.setup.deletion import Deletion, Outcome
from resort.core.models import Property, User


def deletion_of(item: Model, house: Property) -> Deletion:
    offers = Offer.objects.filter(quotation__outcome="", quotation__expires_at__gt=timezone.now())
    offered = [thaw(room, house).wish for offer in offers for room in offer.rooms]
    return Deletion(item, offered)


def delete_item(item: Model, *, accepted: str | None, user: User | None) -> Outcome:
    """`accepted` is the token of the question that the user was shown."""
    with locking.locked_house() as house:
        return deletion_of(item, house).carry_out(accepted=accepted, user=user)
