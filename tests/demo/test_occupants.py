import pytest

from reservations.models import Occupant, Stay
from reservations.occupants.party import Party
from reservations.occupants.prefill import last_party
from resort.demo.occupants import add_occupants
from tests.support.files import stay
from tests.support.occupants import in_country


@pytest.mark.parametrize("country", ["IT", "AT", "DE"])
def test_the_demo_has_complete_families_and_one_that_returns(load, country):
    family = {"adults": 2, "children": 2, "country": "IT", "guest_name": "Luca De Luca"}
    couple = {"adults": 2, "country": "NL", "guest_name": "Eva Bos"}
    load(
        [
            stay("left", -20, **family),
            stay("too", -9, **couple),
            stay("today", 0, **family | {"guest_name": "Sara Gallo"}),
        ]
    )
    hotel = in_country(country)
    add_occupants(hotel)
    left, too, today = (Stay.objects.get(reservation__reference=name) for name in ("left", "too", "today"))
    assert [Party(each, hotel).complete for each in (left, too, today)] == [4, 2, 0]
    assert Occupant.objects.filter(stay=left, surname="De Luca").exclude(region="").count() == 4
    assert sorted(person.age_on(today.arrival) for person in last_party(today).people[2:]) == sorted(
        today.ages
    )
