"""A new installation's property, rooms and first manager."""

from collections.abc import Sequence

from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.crypto import salted_hmac

from reservations.inventory.rooms import TypeAndRooms, set_rooms
from reservations.setup.standard_plan_and_boards import create_standard_plan_and_boards
from reservations.setup.usual_tax_rates import create_usual_tax_rates
from resort_core.business_date import due_business_date
from resort_core.models import Property, User
from resort_core.refusals import Refusal
from resort_core.staff.accounts import add_staff
from resort_core.staff.roles import Role


class SetUpAlready(Refusal):
    def __init__(self) -> None:
        super().__init__("set_up_already", "The property is set up already.")


def setup_token() -> str:
    """Follows from the secret key, and opens nothing once the property exists."""
    return salted_hmac("resort.setup", "", algorithm="sha256").hexdigest()[:32]


def setup_link(address: str) -> str:
    return f"{address}{reverse('setup')}?token={setup_token()}"


@transaction.atomic
def set_up(
    hotel: Property, rooms: Sequence[TypeAndRooms], *, username: str, name: str, password: str
) -> User:
    hotel.business_date = due_business_date(hotel)
    try:
        hotel.save(force_insert=True)
    except IntegrityError:
        raise SetUpAlready from None
    manager = add_staff(username=username, name=name, role=Role.MANAGER, password=password, by=None)
    set_rooms(rooms, user=manager)
    create_standard_plan_and_boards()
    create_usual_tax_rates(hotel.country)
    return manager
