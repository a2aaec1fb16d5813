"""A new installation's property, rooms and first manager."""

from collections.abc import Sequence

from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.crypto import salted_hmac

from reservations.defaults import create_defaults
from reservations.rooms import TypeAndRooms, set_rooms
from resort.core.business_date import due_business_date
from resort.core.errors import Refusal
from resort.core.models import Property, User
from resort.core.roles import Role
from resort.core.staff import add_staff


def setup_token() -> str:
    """Follows from the secret key, and opens nothing once the property exists."""
    return salted_hmac("resort.setup", "", algorithm="sha256").hexdigest()[:32]


def setup_link(address: str) -> str:
    return f"{address}{reverse('setup')}?token={setup_token()}"


@transaction.atomic
def set_up(
    house: Property, rooms: Sequence[TypeAndRooms], *, username: str, name: str, password: str
) -> User:
    house.business_date = due_business_date(house)
    try:
        house.save(force_insert=True)
    except IntegrityError:
        raise Refusal("The property is set up already.") from None
    manager = add_staff(username=username, name=name, role=Role.MANAGER, password=password, by=None)
    set_rooms(rooms, user=manager)
    create_defaults()
    return manager
